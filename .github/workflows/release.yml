# With changesets on main, this keeps a pull request of new versions open. Once that is merged, it publishes them.
# It does nothing until the repository variable PUBLISH is "true": see docs/contributing.md.
name: Release

on:
  workflow_run:
    workflows: [CI]
    types: [completed]
    branches: [main]

permissions: {}

concurrency: release

jobs:
  release:
    if: >-
      vars.PUBLISH == 'true' &&
      github.event.workflow_run.event == 'push' &&
      github.event.workflow_run.conclusion == 'success' &&
      github.event.workflow_run.head_sha == github.sha
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pull-requests: write
      id-token: write
    steps:
      - uses: actions/checkout@v5
        with: { fetch-depth: 0 }
      - uses: pnpm/action-setup@v4
      - uses: actions/setup-node@v5
        with: { node-version: 24 }
      - run: pnpm install --frozen-lockfile
      - run: pnpm release:pack --mcpb

      - id: changesets
        uses: changesets/action@v1
        with:
          version: pnpm release:version
          publish: pnpm changeset publish
          title: Release new versions
          commit: Release new versions
        env:
          GITHUB_TOKEN: ${{ github.token }}
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
          NPM_CONFIG_PROVENANCE: "true"

      - name: Attach each released app's MCPB bundle
        if: steps.changesets.outputs.published == 'true'
        env:
          GH_TOKEN: ${{ github.token }}
          PUBLISHED: ${{ steps.changesets.outputs.publishedPackages }}
        run: |
          jq -r '.[] | "\(.name) \(.version)"' <<<"$PUBLISHED" | while read -r name version; do
            bundle="release/${name#*/}-$version.mcpb"
            if [ -f "$bundle" ]; then gh release upload "$name@$version" "$bundle"; fi
          done
