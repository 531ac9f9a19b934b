import { StartupError } from "../../core/errors.ts";
import { isLoopback } from "../../core/loopback.ts";

export interface HttpSettings {
  port: number;
  address: string;
  key: string;
  /** As browsers write them, or `*`. */
  origins: string[];
  /** The names that a Host header may give. Left out, any will do. */
  hostNames?: string[];
  /** Calls a minute, or 0 for no limit. */
  rateLimit: number;
  oauth?: OAuthSettings;
}

export interface OAuthSettings {
  issuer: string;
  /** What users type into their client, and so the audience of their tokens. */
  publicUrl: string;
  allow: string[];
}

/** The options of `holdall http`, as they were typed. */
export interface HttpOptions {
  port?: string;
  host?: string;
  allowOrigin?: string[];
  allowHost?: string[];
  rateLimit?: string;
  oauthIssuer?: string;
  publicUrl?: string;
  oauthAllow?: string[];
}

const LOOPBACK_NAMES = ["localhost", "127.0.0.1", "[::1]"];

export function httpSettings(options: HttpOptions, key: string): HttpSettings {
  const address = (options.host ?? "127.0.0.1").replace(/^\[(.*)\]$/, "$1");
  const bound = hostNameOf(address.includes(":") ? `[${address}]` : address);
  if (!bound) throw new StartupError(`--host takes an address without a port, not "${options.host}"`);
  const oauth = oauthSettings(options);
  const allowed = [...listOf(options.allowHost).map(allowedHost), ...oauth ? [new URL(oauth.publicUrl).hostname] : []];
  return {
    port: wholeNumber("--port", options.port ?? "3000", 65_535),
    address,
    key,
    origins: listOf(options.allowOrigin).map(allowedOrigin),
    hostNames: isLoopback(bound) ? [...LOOPBACK_NAMES, bound, ...allowed] : undefined,
    rateLimit: wholeNumber("--rate-limit", options.rateLimit ?? "6000", 1e9),
    oauth,
  };
}

function oauthSettings({ oauthIssuer: issuer, publicUrl, oauthAllow }: HttpOptions): OAuthSettings | undefined {
  const allow = listOf(oauthAllow);
  if (!issuer) {
    if (publicUrl || allow.length) throw new StartupError("--public-url and --oauth-allow need --oauth-issuer URL");
    return undefined;
  }
  if (!allow.length) {
    throw new StartupError(
      "--oauth-issuer needs --oauth-allow with a subject, a verified email or scope:NAME. " +
        "Without it, anyone who has an account with the issuer would get in",
    );
  }
  if (!publicUrl) throw new StartupError("--oauth-issuer needs --public-url, such as https://mcp.example.com/mcp");
  for (const [option, text] of [["--oauth-issuer", issuer], ["--public-url", publicUrl]]) {
    const url = URL.parse(text);
    if (!url || !isProtected(url) || url.search || url.hash) {
      throw new StartupError(`${option} takes an https URL with no query, or an http one on loopback, not "${text}"`);
    }
  }
  return { issuer, publicUrl, allow };
}

/** Whether nobody on the way can read or change what is sent there. */
export function isProtected({ protocol, hostname }: URL): boolean {
  return protocol === "https:" || (protocol === "http:" && isLoopback(hostname));
}

/** The name in `name[:port]`, in lower case. */
export function hostNameOf(authority: string): string | undefined {
  return /[\s/@\\?#*]/.test(authority) ? undefined : URL.parse(`http://${authority}`)?.hostname;
}

function listOf(values: string[] = []): string[] {
  return values.flatMap((value) => value.split(/[\s,]+/)).filter(Boolean);
}

function wholeNumber(option: string, text: string, most: number): number {
  if (/^\s*\d+\s*$/.test(text) && Number(text) <= most) return Number(text);
  throw new StartupError(`${option} takes a whole number from 0 to ${most}, not "${text}"`);
}

function allowedHost(text: string): string {
  const name = hostNameOf(text.replace(/^https?:\/\/|\/$/gi, ""));
  if (name) return name;
  throw new StartupError(`--allow-host takes one name, such as mcp.example.com, not "${text}"`);
}

function allowedOrigin(text: string): string {
  if (text === "*") return text;
  const url = URL.parse(text);
  // Not `url.origin`, which is "null" for a browser extension's scheme.
  if (url?.host && url.pathname.length <= 1 && !text.includes("*")) return `${url.protocol}//${url.host}`;
  throw new StartupError(`--allow-origin takes * or one origin, such as https://app.example.com, not "${text}"`);
}
