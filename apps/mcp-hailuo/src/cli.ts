#!/usr/bin/env node
import { runApp } from "@longhaul/mcp-core/app";

void runApp(() => import("./server.ts"));
