// Who may talk to the server. Each guard throws a Refusal, before any of the body is read.
import { createHash, timingSafeEqual } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import { cors } from "hono/cors";
import { quote } from "../../core/json.ts";
import type { OAuth } from "./oauth.ts";
import { RateLimit } from "./rate_limit.ts";
import { Refusal } from "./refusal.ts";
import { hostNameOf, type HttpSettings } from "./settings.ts";

/** Refuses pages of other sites, and gives those that the operator named their CORS headers. */
export function originGuard({ origins }: HttpSettings): MiddlewareHandler {
  const anyOrigin = origins.includes("*");
  const share = cors({
    origin: anyOrigin ? "*" : origins,
    allowMethods: ["GET", "POST", "DELETE"],
    exposeHeaders: ["Mcp-Session-Id", "Retry-After", "WWW-Authenticate"],
    maxAge: 600,
  });
  return (c, next) => {
    const origin = c.req.header("origin");
    if (origin === undefined) return next();
    if (anyOrigin || origins.includes(origin)) return share(c, next);
    if (URL.parse(origin)?.host === (c.req.header("host") ?? "").toLowerCase() && origin !== "null") return next();
    throw new Refusal(403, `The origin ${quote(origin)} is not allowed. The operator can name it with --allow-origin`);
  };
}

/** Stops DNS rebinding, where a page reaches a loopback server under the page's own name. */
export function hostGuard({ hostNames }: HttpSettings): MiddlewareHandler {
  return (c, next) => {
    const host = c.req.header("host") ?? new URL(c.req.url).host;
    if (!hostNames || hostNames.includes(hostNameOf(host) ?? "")) return next();
    throw new Refusal(403, `The host ${quote(host)} is not allowed. The operator can name it with --allow-host`);
  };
}

export function keyGuard({ key, rateLimit }: HttpSettings, oauth?: OAuth): MiddlewareHandler {
  // Digests are of one length, so the time taken tells nothing of the key's.
  const digest = (text: string) => createHash("sha256").update(text).digest();
  const expected = digest(key);
  // Counted apart, so that someone without the key cannot use up the calls of those who hold it.
  const failures = new RateLimit(rateLimit, "failed keys");
  return (c, next) => {
    const given = /^Bearer +(\S+)$/i.exec(c.req.header("authorization") ?? "")?.[1];
    if (given && timingSafeEqual(digest(given), expected)) return next();
    if (oauth && given) {
      return oauth.admit(given).then(next, (refusal) => (failures.take(), Promise.reject(refusal)));
    }
    failures.take();
    const message = given ? "The key is wrong" : 'Send the key in the header "Authorization: Bearer KEY"';
    throw new Refusal(401, message, oauth?.challenge() ?? { "WWW-Authenticate": "Bearer" });
  };
}
