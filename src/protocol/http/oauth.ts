// Holdall as an OAuth resource server: it checks tokens that another server issued, and never passes one on.
import { createRemoteJWKSet, errors, type JWTPayload, jwtVerify, type JWTVerifyGetKey } from "jose";
import { messageOf } from "../../core/errors.ts";
import { log } from "../../core/log.ts";
import { Refusal } from "./refusal.ts";
import { isProtected, type OAuthSettings } from "./settings.ts";

export const METADATA_PATH = "/.well-known/oauth-protected-resource";
const FETCH_MS = 5000;
/** An unknown key makes the keys be fetched again, but no more often than this. */
const REFETCH_MS = 1000;
const CLOCK_SLACK_S = 5;
/** What is wrong with the token, where any other failure is the issuer's. */
const TOKEN_FAULTS = /^ERR_(JWT_|JWS_|JOSE_(ALG|NOT)|JWKS_(NO|MULTIPLE)_MATCHING)/;

export class OAuth {
  #keys?: Promise<JWTVerifyGetKey>;
  #scopes: string[];

  constructor(private settings: OAuthSettings) {
    this.#scopes = settings.allow.flatMap((who) => /^scope:(.+)/.exec(who)?.[1] ?? []);
  }

  /** RFC 9728. */
  metadata(): object {
    const { publicUrl, issuer } = this.settings;
    return {
      resource: publicUrl,
      authorization_servers: [issuer],
      bearer_methods_supported: ["header"],
      ...this.#scopes.length && { scopes_supported: this.#scopes },
    };
  }

  /** The header that sends a client to the issuer. */
  challenge(error?: string): Record<string, string> {
    const metadata = new URL(`${METADATA_PATH}/mcp`, this.settings.publicUrl).href;
    const fields = Object.entries({ resource_metadata: metadata, error, scope: this.#scopes.join(" ") });
    const given = fields.filter(([, value]) => value).map(([name, value]) => `${name}=${JSON.stringify(value)}`);
    return { "WWW-Authenticate": `Bearer ${given.join(", ")}` };
  }

  /** Throws a `Refusal` unless the token is good and its holder is allowed. */
  async admit(token: string): Promise<void> {
    const claims = await this.#verify(token);
    if (this.settings.allow.some((who) => isNamed(claims, who))) return;
    const message =
      "The token is good, but --oauth-allow names neither its subject, its verified email nor a scope of it";
    throw new Refusal(403, message, this.challenge("insufficient_scope"));
  }

  async #verify(token: string): Promise<JWTPayload> {
    const { issuer, publicUrl } = this.settings;
    // Issuers and operators differ on a closing slash.
    const either = (url: string) => [url.replace(/\/$/, ""), url.replace(/\/?$/, "/")];
    const rules = {
      issuer: either(issuer),
      audience: either(publicUrl),
      requiredClaims: ["exp"],
      clockTolerance: CLOCK_SLACK_S,
    };
    const key: JWTVerifyGetKey = async (header, parts) => (await this.#keySet())(header, parts);
    try {
      return (await jwtVerify(token, key, rules)).payload;
    } catch (error) {
      if (error instanceof errors.JOSEError && TOKEN_FAULTS.test(error.code)) {
        throw new Refusal(401, `The token is refused: ${error.message}`, this.challenge("invalid_token"));
      }
      log("error", { issuer, cause: messageOf(error) });
      // Not 401, which would make the client throw a good token away.
      throw new Refusal(
        500,
        `The token cannot be checked: the issuer ${issuer} does not give its keys. Try again later`,
      );
    }
  }

  /** Found on first use, so that an issuer that is down neither delays start-up nor locks out the key. */
  #keySet(): Promise<JWTVerifyGetKey> {
    return this.#keys ??= discoverKeys(this.settings.issuer).catch((error) => {
      setTimeout(() => this.#keys = undefined, REFETCH_MS);
      throw error;
    });
  }
}

/** From OpenID Connect's discovery, or RFC 8414's. */
async function discoverKeys(issuer: string): Promise<JWTVerifyGetKey> {
  const { origin, pathname } = new URL(issuer), path = pathname.replace(/\/$/, "");
  for (
    const url of [
      `${origin}${path}/.well-known/openid-configuration`,
      `${origin}/.well-known/oauth-authorization-server${path}`,
    ]
  ) {
    const response = await fetch(url, { signal: AbortSignal.timeout(FETCH_MS), redirect: "error" });
    const found = await response.json().catch(() => undefined);
    if (!response.ok || !found?.jwks_uri) continue;
    if (found.issuer?.replace(/\/$/, "") !== origin + path) throw new Error(`It calls itself ${found.issuer}`);
    const keys = new URL(found.jwks_uri);
    if (!isProtected(keys)) throw new Error("Its jwks_uri is not https");
    return createRemoteJWKSet(keys, { timeoutDuration: FETCH_MS, cooldownDuration: REFETCH_MS });
  }
  throw new Error("It publishes no jwks_uri");
}

/** An email that the issuer has not verified is whatever its owner typed. */
function isNamed({ sub, email, email_verified, scope, scp }: JWTPayload, who: string): boolean {
  if (who.startsWith("scope:")) return [scope ?? scp ?? []].flat().join(" ").split(" ").includes(who.slice(6));
  return who === sub || (email_verified === true && String(email).toLowerCase() === who.toLowerCase());
}
