export { RUNNER_COMMAND, type RunnerPlace } from "./background.ts";
export { NETWORK_VARIABLES, variablesOf } from "./environment.ts";
export { type EngineSetup, openEngine, serveAsRunner } from "./open-engine.ts";
export { type Program, servicesOf } from "./program.ts";
export { HTTP_SETTINGS, readSettings, SETTINGS, type Settings, settingsIn } from "./settings.ts";
export { stopSignal } from "./stop-signal.ts";
export type { Storage } from "./storage.ts";
