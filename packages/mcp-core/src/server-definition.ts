import type { Workflow } from "@longhaul/contracts";
import type { Vocabulary } from "@longhaul/formatters";
import type { EngineOptions } from "@longhaul/job-engine";
import type { EngineSetup, Program, RunnerPlace } from "@longhaul/job-engine/setup";
import type { UpstreamLatency } from "./deprecated.ts";
import type { JsonSchema, Tool, ToolContext } from "./tools/tool.ts";

export interface Prompt {
  name: string;
  title: string;
  description: string;
  text: string;
}

/** A resource that is read as JSON. */
export interface Resource {
  uri: string;
  name: string;
  description: string;
  read(context: ToolContext): unknown;
}

/** A subcommand on the command line. */
export interface Command {
  name: string;
  /** Its arguments, for `--help`. */
  usage?: string;
  summary: string;
  /** Its own flags, as `parseArgs` takes them. */
  options?: Record<string, { type: "string" | "boolean" }>;
  /** Which process runs the jobs that it starts or follows. Default: `here`. */
  runner?(values: CommandInput["values"]): RunnerPlace;
  /** Gives the exit code. */
  run(input: CommandInput, runtime: Runtime): Promise<number>;
}

export interface CommandInput {
  positionals: string[];
  values: Record<string, string | boolean | undefined>;
  /** Aborts on SIGINT or SIGTERM. */
  stopped: AbortSignal;
}

export interface RunningFake {
  /** Points a server at it. */
  env: Record<string, string>;
  close(): Promise<void>;
}

/** Everything that an app declares. `runCli` makes a server and a command line of it. */
export interface ServerDefinition extends Program {
  /** The command, such as `mcp-hailuo`. */
  name: string;
  title: string;
  description: string;
  /** Hosts cut these at 2 KB. */
  instructions: string;
  vocabulary: Vocabulary;
  /**
   * Adapters and the engine know no tool or argument, so their messages use set phrases. This maps a phrase to
   * this server's name for it, which a reply's `error`, `note`, `notices` and `next` then add in brackets.
   */
  glossary?: Readonly<Record<string, string>>;
  /** Beside the one for plain lists, which every server has. */
  workflows?: readonly Workflow[];
  tools: readonly Tool[];
  prompts?: readonly Prompt[];
  resources?: readonly Resource[];
  commands?: readonly Command[];
  /** Variables of the server that this one replaces which have no effect here. `doctor` points them out. */
  ignoredVariables?: readonly string[];
  /** Another set-up, which `config` offers unless it was given both toolsets and providers. */
  configAdvice?: string;
  /** Starts the fakes for `--demo`. They must cover every provider that needs no key. */
  startFakes(): Promise<RunningFake[]>;
}

export interface ListedTool extends Pick<Tool, "name" | "title" | "description" | "toolset" | "annotations"> {
  input: JsonSchema;
  output: JsonSchema;
  meta?: Record<string, unknown>;
}

/** What a host learns from `initialize` and `tools/list`. It is plain JSON, so that a build can record it. */
export interface Listing extends Pick<ServerDefinition, "name" | "title" | "version" | "instructions"> {
  tools: readonly ListedTool[];
}

export type UpstreamObserver = NonNullable<EngineOptions["observeUpstream"]>;

/** A running server: its definition, with the engine, settings and logger of this process. */
export interface Runtime extends EngineSetup {
  server: ServerDefinition;
  /** Those of the chosen toolsets. */
  tools: readonly Tool[];
  demo: boolean;
  /** Calls `observer` after every later request to a provider. */
  onUpstreamResponse(observer: UpstreamObserver): void;
  /** @deprecated Use `onUpstreamResponse`. */
  latency: UpstreamLatency;
  stop(): Promise<void>;
}
