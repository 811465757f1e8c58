import type { LoggedRequest } from "./request-log.ts";
import type { RouteName } from "./routes.ts";

/** Faults that stop the request before it is handled: nothing is charged. */
type Unhandled =
  | { kind: "reset" }
  | { kind: "throttle"; retryAfterSeconds?: number }
  | { kind: "overload"; retryAfterSeconds?: number }
  /** `code` picks among the provider's replies, where it has several. */
  | { kind: "no-credit"; code?: string | number }
  | { kind: "zero-quota" }
  /** A string body is sent as it is, any other as JSON. With none, the provider's error for the status. */
  | { kind: "reply"; status: number; body?: unknown; headers?: Record<string, string> };

/** Faults that spoil the reply of a request that was handled: a submit is charged. */
type Handled =
  | { kind: "drop" }
  | { kind: "error"; status?: number }
  | { kind: "garbage" }
  /** The true JSON reply, under another `status` or as `change` returns it. */
  | { kind: "alter"; status?: number; change?: (body: unknown) => unknown }
  | { kind: "oversized"; bytes?: number }
  /** Sends part of the body (half by default), then closes the socket or, with `stall`, goes silent. */
  | { kind: "truncate"; bytes?: number; stall?: boolean };

/** Faults that keep the client waiting: for the reply, or with `before` for the handling too. */
type Late = ({ kind: "delay"; ms: number } | { kind: "hold" } | { kind: "stall" }) & { before?: boolean };

export type Fault = Unhandled | Handled | Late;

export interface InjectOptions {
  /** How many requests meet the fault. Default 1; `Infinity` lasts until cleared. */
  times?: number;
  /** How many requests pass first. */
  skip?: number;
}

export interface Injection {
  /** How many requests have met the fault. */
  readonly hits: number;
  /** Ends the fault and releases the requests that it holds. */
  clear(): void;
}

export type FaultHook = (request: LoggedRequest) => Fault | undefined;

export interface ActiveFault {
  fault: Fault;
  /** Opens when the fault is cleared. */
  gate: Gate;
}

class Gate {
  open = (): void => {};
  readonly opened = new Promise<void>((resolve) => {
    this.open = resolve;
  });
}

class Rule implements Injection, ActiveFault {
  readonly route: RouteName;
  readonly fault: Fault;
  readonly gate = new Gate();
  hits = 0;
  #times: number;
  #skip: number;

  constructor(route: RouteName, fault: Fault, { times = 1, skip = 0 }: InjectOptions) {
    this.route = route;
    this.fault = fault;
    this.#times = times;
    this.#skip = skip;
  }

  takes(route: RouteName): boolean {
    if (route !== this.route || this.hits >= this.#times || this.#skip-- > 0) return false;
    this.hits++;
    return true;
  }

  clear(): void {
    this.#times = 0;
    this.gate.open();
  }
}

/** Decides which fault a request meets: the oldest injection that is due, else the hook's choice. */
export class Faults {
  readonly #rules: Rule[] = [];
  #hook: { choose: FaultHook; gate: Gate } | undefined;

  inject(route: RouteName, fault: Fault, options: InjectOptions = {}): Injection {
    const rule = new Rule(route, fault, options);
    this.#rules.push(rule);
    return rule;
  }

  decide(choose: FaultHook): void {
    this.#hook = { choose, gate: this.#hook?.gate ?? new Gate() };
  }

  clear(): void {
    for (const rule of this.#rules.splice(0)) rule.clear();
    this.#hook?.gate.open();
    this.#hook = undefined;
  }

  next(request: LoggedRequest): ActiveFault | undefined {
    const rule = this.#rules.find((candidate) => candidate.takes(request.route));
    if (rule || !this.#hook) return rule;
    const fault = this.#hook.choose(request);
    return fault && { fault, gate: this.#hook.gate };
  }
}
