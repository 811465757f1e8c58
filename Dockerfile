# One image for all five servers. The command names the one to run.
FROM node:24-bookworm-slim AS build
WORKDIR /source
RUN npm install --global pnpm@10.34.10
COPY . .
# The bundles need nothing beside them but libsql, which is native.
RUN pnpm install --frozen-lockfile --ignore-scripts \
    && pnpm build \
    && mkdir -p /longhaul/bin \
    && for app in apps/*; do \
         cp -r "$app/dist" "/longhaul/${app#apps/}" \
         && chmod +x "/longhaul/${app#apps/}/cli.js" \
         && ln -s "../${app#apps/}/cli.js" "/longhaul/bin/${app#apps/}" || exit 1; \
       done \
    && npm install --prefix /longhaul --ignore-scripts "libsql@$(node -p 'require("./package.json").dependencies.libsql')"

FROM node:24-bookworm-slim
COPY --from=build /longhaul /longhaul
RUN install -d -o node -g node /data
ENV PATH=/longhaul/bin:$PATH \
    LONGHAUL_HOME=/data/home \
    LONGHAUL_OUTPUT_DIR=/data/results \
    LONGHAUL_BACKGROUND=off \
    LOG_FORMAT=json
USER 1000:1000
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s \
    CMD ["node", "-e", "fetch('http://127.0.0.1:8000/ready').then(({ ok }) => process.exit(ok ? 0 : 1))"]
CMD ["mcp-jobs", "--transport", "http", "--host", "0.0.0.0"]
