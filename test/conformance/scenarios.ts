/** The checks of a scenario that need one of the suite's own tools, or `[]` where none does. */
export type Scenarios = Record<string, string[]>;

const IN_BOTH: Scenarios = {
  "tools-list": [],
  "resources-list": [],
  "prompts-list": [],
  "dns-rebinding-protection": [],
  "server-sse-multiple-streams": [],
};

/**
 * Every scenario that says something about a server without the suite's fixture tools, prompts and resources.
 * Left out as well: logging, completion, subscriptions and resumable streams, which no server here declares.
 */
export const BY_REVISION: Record<string, Scenarios> = {
  "2025-11-25": { ...IN_BOTH, "server-initialize": [], "server-session-lifecycle": [], ping: [] },
  "2026-07-28": {
    ...IN_BOTH,
    caching: [],
    "http-header-validation": [],
    "sep-2164-resource-not-found": [],
    "input-required-result-unsupported-methods": [],
    "input-required-result-validate-input": [],
    "server-stateless": [
      "sep-2575-server-rejects-undeclared-capability",
      "sep-2575-missing-capability-http-400",
      "sep-2575-http-server-no-independent-requests-on-stream",
      "sep-2575-server-no-log-without-loglevel",
    ],
  },
};

/** An extension's scenarios belong to no revision, and are run one by one. */
export const TASKS: Scenarios = {
  "tasks-capability-negotiation": [
    "sep-2663-server-rejects-undeclared-client",
    "tasks-per-request-meta-opt-in",
  ],
  "tasks-dispatch-and-envelope": [
    "tasks-server-directed-creation-no-hint",
    "sep-2663-legacy-task-param-ignored",
    "tasks-immediate-result-shortcut",
    "tasks-result-type-complete-on-non-task-responses",
    "sep-2663-durable-create-strong-consistency",
  ],
  "tasks-request-headers": [
    "tasks-headers-tolerate-mcp-method-on-tools-call",
    "sep-2663-routing-headers-accepted-on-tasks-get",
    "sep-2663-server-rejects-mismatched-mcp-name-on-tasks-get",
  ],
};
