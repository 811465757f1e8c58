export { type Content, serveContent, sha256 } from "./content.ts";
export { type Charge, type Fake, type FakeDefinition, type Kit, startFake } from "./fake.ts";
export type { Fault, FaultHook, Injection, InjectOptions } from "./faults.ts";
export type { FileHost } from "./file-host.ts";
export { empty, json, type Reply, refuse, text } from "./reply.ts";
export { type FakeRequest, hasBearer, type UploadedFile } from "./request.ts";
export type { LoggedRequest } from "./request-log.ts";
export { type Handler, type Route, type RouteName, route } from "./routes.ts";
export { type Order, type Task, type TaskOptions, type TaskState, TaskStore } from "./tasks.ts";
