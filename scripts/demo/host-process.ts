// Stands in for a host such as Claude Code: it starts a server, makes one call, and stays open until it is killed.
import { startServer } from "@longhaul/testing";
import { getOneMessage, sendMessage } from "execa";
import type { HostOrder } from "./host.ts";

const { app, tool, args, env, cwd } = (await getOneMessage()) as HostOrder;
process.once("disconnect", () => process.exit());

const server = await startServer(app, { env, cwd });
const { data, text, isError } = await server.call(tool, args);
await sendMessage({ data, text, isError });
