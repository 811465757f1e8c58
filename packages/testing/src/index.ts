export { TasksClientExtension } from "@modelcontextprotocol/client/ext/tasks";
export { type ClientOptions, connect } from "./clients.ts";
export { type CommandResult, type Env, launch, type RunningProcess, scriptOf } from "./process.ts";
export { referenceFile } from "./reference.ts";
export { isRunning, killRunners } from "./runners.ts";
export { createSandbox, type Sandbox } from "./sandbox.ts";
export {
  type Answer,
  type BuiltServer,
  listeningUrl,
  type ServerOptions,
  startServer,
  type TestServer,
} from "./server.ts";
