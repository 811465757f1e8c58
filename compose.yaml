# The five servers on one PostgreSQL and one S3 store. docs/deployment.md says what goes in .env.
name: longhaul

x-server: &server
  build: .
  # Provider keys, budgets and any other setting.
  env_file: .env
  restart: unless-stopped
  # A paid request in flight is finished first, and an image can take minutes.
  stop_grace_period: 10m
  depends_on:
    postgres: { condition: service_healthy }
    bucket: { condition: service_completed_successfully }

x-settings: &settings
  LONGHAUL_HTTP_TOKENS: ${LONGHAUL_HTTP_TOKENS:?set it in .env, as name:token}
  LONGHAUL_DATABASE_URL: postgres://longhaul:${POSTGRES_PASSWORD:?set it in .env}@postgres/longhaul
  LONGHAUL_S3_URL: http://s3:8333/longhaul
  LONGHAUL_S3_PUBLIC_URL: http://localhost:8333
  AWS_ACCESS_KEY_ID: longhaul
  AWS_SECRET_ACCESS_KEY: ${S3_SECRET:?set it in .env}

# Ports are published on loopback, for a proxy that adds TLS.
services:
  jobs:
    <<: *server
    command: mcp-jobs --transport http --host 0.0.0.0
    environment: { <<: *settings, LONGHAUL_PUBLIC_URL: "http://localhost:8001" }
    ports: ["127.0.0.1:8001:8000"]
  hailuo:
    <<: *server
    command: mcp-hailuo --transport http --host 0.0.0.0
    environment: { <<: *settings, LONGHAUL_PUBLIC_URL: "http://localhost:8002" }
    ports: ["127.0.0.1:8002:8000"]
  sora:
    <<: *server
    command: mcp-sora --transport http --host 0.0.0.0
    environment: { <<: *settings, LONGHAUL_PUBLIC_URL: "http://localhost:8003" }
    ports: ["127.0.0.1:8003:8000"]
  imagen-batch:
    <<: *server
    command: mcp-imagen-batch --transport http --host 0.0.0.0
    environment: { <<: *settings, LONGHAUL_PUBLIC_URL: "http://localhost:8004" }
    ports: ["127.0.0.1:8004:8000"]
  gemini-batch:
    <<: *server
    command: mcp-gemini-batch --transport http --host 0.0.0.0
    environment: { <<: *settings, LONGHAUL_PUBLIC_URL: "http://localhost:8005" }
    ports: ["127.0.0.1:8005:8000"]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: longhaul
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["ledger:/var/lib/postgresql/data"]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username longhaul
      interval: 2s
      retries: 30

  # Only its S3 port asks for credentials, so the rest listen on the container's own loopback.
  s3:
    image: chrislusf/seaweedfs:4.18
    restart: unless-stopped
    command: >-
      server -dir=/data -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false -master.volumeSizeLimitMB=1024
      -volume.max=0 -s3 -s3.ip.bind=0.0.0.0 -s3.port.iceberg=0 -s3.iam=false
    environment:
      AWS_ACCESS_KEY_ID: longhaul
      AWS_SECRET_ACCESS_KEY: ${S3_SECRET}
    ports: ["127.0.0.1:8333:8333"]
    volumes: ["files:/data"]

  bucket:
    image: chrislusf/seaweedfs:4.18
    network_mode: service:s3
    restart: on-failure
    entrypoint: [sh, -c]
    command:
      - printf 's3.bucket.create -name longhaul\ns3.bucket.list\n' | weed shell -master=127.0.0.1:9333 | grep 'longhaul.*size'

volumes:
  ledger:
  files:
