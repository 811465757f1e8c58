packages:
  - apps/*
  - packages/*
  - scripts
  - test

# Any script installs first, so a fresh clone needs one command.
verifyDepsBeforeRun: install

# These have install scripts that they work without.
ignoredBuiltDependencies:
  - "@google/genai"
  - "@openrouter/sdk"
  - esbuild
  - protobufjs

catalog:
  es-toolkit: ^1.54.0
  "@modelcontextprotocol/client": 2.6.0
  "@modelcontextprotocol/node": 2.1.2
  "@modelcontextprotocol/sdk": ^1.32.3
  "@modelcontextprotocol/server": 2.6.0
  libsql: 0.5.29
  undici: ^7.30.5
  zod: ^4.6.7
