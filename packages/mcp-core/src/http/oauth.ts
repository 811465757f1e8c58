import { explain } from "@longhaul/contracts";
import { HttpClient } from "@longhaul/http-client";
import { createRemoteJWKSet, customFetch, errors, type JWTVerifyGetKey, jwtVerify } from "jose";
import { z } from "zod";
import type { Runtime } from "../server-definition.ts";
import { HttpError, type TokenVerifier } from "./access.ts";
import type { OAuthSettings } from "./settings.ts";

const CLOCK_TOLERANCE_SECONDS = 10;
const TIMEOUT_MS = 5_000;

const issuerMetadata = z.object({ issuer: z.string(), jwks_uri: z.url() });
const claims = z.object({
  sub: z.string().regex(/^\P{C}{1,255}$/u),
  scope: z.string().optional(),
  scp: z.union([z.string(), z.array(z.string())]).optional(),
});

/** Checks JWT access tokens against the issuer's keys, which are fetched on first use and again when they rotate. */
export function oauthVerifier(settings: OAuthSettings, resource: URL, { env, log }: Runtime): TokenVerifier {
  const { issuer, audience = resource.href, scope } = settings;
  const http = new HttpClient({ baseUrl: issuer, allowPrivate: true, env });
  let keySet: Promise<JWTVerifyGetKey> | undefined;

  const keyFor: JWTVerifyGetKey = async (header, token) => {
    keySet ??= openKeySet(settings, http).catch((error: unknown) => {
      keySet = undefined;
      throw error;
    });
    return (await keySet)(header, token);
  };

  return async (token) => {
    try {
      const options = { issuer, audience, requiredClaims: ["exp"], clockTolerance: CLOCK_TOLERANCE_SECONDS };
      const { data } = claims.safeParse((await jwtVerify(token, keyFor, options)).payload);
      if (!data) return { error: "invalid_token" };
      const granted = [data.scope ?? data.scp ?? []].flat().flatMap((each) => each.split(" "));
      // The prefix cannot collide with the name of a static token, which has no colon.
      return !scope || granted.includes(scope)
        ? { owner: `oauth:${data.sub}` }
        : { error: "insufficient_scope" };
    } catch (error) {
      if (error instanceof errors.JOSEError && !(error instanceof errors.JWKSInvalid))
        return { error: "invalid_token" };
      // A 401 would make clients throw away tokens that are good.
      log.error("The issuer's keys could not be fetched", { reason: explain(error) });
      throw new HttpError(503, "The token cannot be checked just now.", { "retry-after": "5" });
    }
  };
}

async function openKeySet({ issuer, jwksUrl }: OAuthSettings, http: HttpClient): Promise<JWTVerifyGetKey> {
  return createRemoteJWKSet(new URL(jwksUrl ?? (await discoverKeys(issuer, http))), {
    [customFetch]: async (url) => {
      const { ok, status, json } = await http.request({ url, timeoutMs: TIMEOUT_MS });
      if (!ok) throw new Error(`${url} answered ${status}`);
      return Response.json(json);
    },
  });
}

/** An issuer describes itself as in RFC 8414, or as in OpenID Connect Discovery. */
async function discoverKeys(issuer: string, http: HttpClient): Promise<string> {
  const { origin, pathname } = new URL(issuer);
  const path = pathname.replace(/\/$/, "");
  for (const url of [
    `${origin}/.well-known/oauth-authorization-server${path}`,
    `${origin}${path}/.well-known/openid-configuration`,
  ]) {
    const { data } = issuerMetadata.safeParse((await http.request({ url, timeoutMs: TIMEOUT_MS })).json);
    if (data?.issuer === issuer) return data.jwks_uri;
  }
  throw new Error(`${issuer} publishes no metadata under that exact name; set LONGHAUL_OAUTH_JWKS_URL`);
}
