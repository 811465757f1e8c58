# Linux is the only system on which these steps have been run. macOS and Windows report here
# without blocking, until they have passed once.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: pnpm/action-setup@v4
      - uses: actions/setup-node@v5
        with: { node-version: 20, cache: pnpm }
      - run: pnpm install --frozen-lockfile
      - run: pnpm lint
      - run: pnpm typecheck

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        node: [20, 24]
    runs-on: ${{ matrix.os }}
    continue-on-error: ${{ matrix.os != 'ubuntu-latest' }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        # One test has npm install from this clone.
        with: { fetch-depth: 0 }
      - uses: pnpm/action-setup@v4
      - uses: actions/setup-node@v5
        with: { node-version: "${{ matrix.node }}", cache: pnpm }
      - run: pnpm install --frozen-lockfile
      - run: pnpm test

      - name: Install what the tests of a team deployment need
        if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v2
        with: { environment-name: services, create-args: -c conda-forge seaweedfs }
      - name: System tests, with PostgreSQL and S3
        if: runner.os == 'Linux'
        shell: bash -el {0}
        run: .ci/services pnpm test:system
      - name: System tests
        if: runner.os != 'Linux'
        run: pnpm test:system
