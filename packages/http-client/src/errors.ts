import { TransportError, type TransportFailure } from "@longhaul/contracts";

/** A cause in plain words, raised where neither the host nor the fate of the request is known. */
export class Fault extends Error {
  readonly kind: TransportFailure;

  constructor(kind: TransportFailure, message: string) {
    super(message);
    this.kind = kind;
  }
}

const PLAIN_WORDS: readonly (readonly [code: RegExp, words: string])[] = [
  [/^(ENOTFOUND|EAI_)/, "the name could not be resolved"],
  [/^ECONNREFUSED/, "the connection was refused"],
  [/^E(HOST|NET)UNREACH/, "the network has no route to it"],
  [/^(ETIMEDOUT|UND_ERR_CONNECT_TIMEOUT)/, "the connection timed out"],
  [/^(ECONNRESET|EPIPE|UND_ERR_SOCKET|UND_ERR_RES_CONTENT)/, "the connection was closed early"],
  [/CERT|UNABLE_TO_VERIFY/, "its TLS certificate is not trusted"],
  [/^(ERR_SSL|EPROTO)/, "the TLS handshake failed"],
  [/^(HPE_|HTTPParserError)/, "the reply is not valid HTTP"],
  [/^UND_ERR_PRX_CONN/, "the proxy closed the connection"],
];

function explain(error: unknown): Fault {
  if (error instanceof Fault) return error;
  if (!(error instanceof Error)) return new Fault("network", String(error));
  const { code = error.name }: NodeJS.ErrnoException = error;
  if (code === "UND_ERR_INVALID_ARG" && error.message.includes("header")) {
    return new Fault("invalid", "a key or header holds a character that HTTP forbids, such as a line break");
  }
  const known = PLAIN_WORDS.find(([pattern]) => pattern.test(code));
  return new Fault("network", known ? `${known[1]} (${code})` : error.message);
}

export function transportError(host: string, cause: unknown, sent: boolean): TransportError {
  const { message, kind } = explain(cause);
  const summary = sent ? `No usable reply from ${host}` : `Could not reach ${host}`;
  return new TransportError(`${summary}: ${message}`, { sent, kind });
}
