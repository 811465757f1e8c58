import { TransportError, type TransportFailure } from "@longhaul/contracts";

/** Why a request failed. `transportError` adds the host and whether the request was sent, once those are known. */
export class RequestFault extends Error {
  readonly kind: TransportFailure;

  constructor(kind: TransportFailure, message: string) {
    super(message);
    this.kind = kind;
  }
}

const ERROR_DESCRIPTIONS: readonly (readonly [code: RegExp, description: string])[] = [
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

function toFault(error: unknown): RequestFault {
  if (error instanceof RequestFault) return error;
  if (!(error instanceof Error)) return new RequestFault("network", String(error));
  const { code = error.name }: NodeJS.ErrnoException = error;
  if (code === "UND_ERR_INVALID_ARG" && error.message.includes("header")) {
    return new RequestFault(
      "invalid",
      "a key or header holds a character that HTTP forbids, such as a line break",
    );
  }
  const known = ERROR_DESCRIPTIONS.find(([pattern]) => pattern.test(code));
  return new RequestFault("network", known ? `${known[1]} (${code})` : error.message);
}

export function transportError(host: string, cause: unknown, sent: boolean): TransportError {
  const { message, kind } = toFault(cause);
  const summary = sent ? `No usable reply from ${host}` : `Could not reach ${host}`;
  return new TransportError(`${summary}: ${message}`, { sent, kind });
}
