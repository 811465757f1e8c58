#!/usr/bin/env node
import { runCli } from "@longhaul/mcp-core";
import { server } from "./server.ts";

void runCli(server);
