// The host's part of a call: the cache, the leak guard, and the walk along redirects. The cell makes each request.
import type { Call } from "../../../core/call.ts";
import { invalid, ToolError } from "../../../core/errors.ts";
import { quote } from "../../../core/json.ts";
import { documentCache, explainMemory } from "../cache.ts";
import { fetcher } from "../cells.ts";
import { reply, type View } from "../reply.ts";
import { checkHost } from "./guard/addresses.ts";
import { LeakGuard } from "./guard/leak_guard.ts";
import { parseRules } from "./guard/rules.ts";
import { trustedHosts } from "../../../core/trust.ts";
import type { Document, Reading } from "../../../formats/documents/document.ts";
import { isWeb, MAX_URL_CHARS, withoutFragment } from "../../../formats/documents/links.ts";

export interface Visit extends Reading, View {
  url: string;
  timeoutMs: number;
  refresh?: boolean;
}

/** `url` is the last address, with the fragment that a redirect gave it. */
interface Fetched {
  url: string;
  document: Document;
}

const MAX_REDIRECTS = 10;
const CACHE_MS = 5 * 60_000;

const newGuard = () => new LeakGuard();
const newCache = () => documentCache<Fetched>(CACHE_MS);

export async function visit(args: Visit, call: Call): Promise<unknown> {
  const asked = parseUrl(args.url);
  const cache = call.process.keep(newCache);
  const keyOf = (href: string) => JSON.stringify([withoutFragment(href), args.mode, args.format, args.encoding]);
  let fetched = args.refresh ? undefined : cache.get(keyOf(asked.href));
  if (!fetched) {
    fetched = await follow(new URL(withoutFragment(asked.href)), args, call);
    // The caller may go on paging by either address.
    cache.set(keyOf(fetched.url), { ...fetched, url: withoutFragment(fetched.url) }).set(keyOf(asked.href), fetched);
  }
  const url = new URL(fetched.url);
  if (asked.hash) url.hash = asked.hash;
  return reply(fetched.document, { ...args, url: url.href }, call.in(fetcher), call.budget);
}

async function follow(first: URL, args: Visit, call: Call): Promise<Fetched> {
  const { mode, format, encoding, timeoutMs } = args;
  const rules = parseRules(call.policy, trustedHosts(call.policy));
  const trip = call.process.keep(newGuard).startTrip(rules, call);
  let url = first, spentMs = 0;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const from = redirects ? first : undefined;
    // First, so that nobody is asked about an address that would be refused anyway.
    checkHost(url, rules, from);
    await trip.admit(url);
    const result = await call.in(fetcher).takeHop({
      url: url.href,
      from: from?.href,
      mode,
      format,
      encoding,
      timeoutMs,
      spentMs,
    })
      .catch((error) => Promise.reject(explainMemory(error)));
    if ("document" in result) {
      trip.arrive([...result.document.links, ...result.document.otherLinks]);
      return { url: url.href, document: { ...result.document, otherLinks: [] } };
    }
    spentMs = result.spentMs;
    url = redirectTarget(result.location, url);
  }
  throw new ToolError("upstream_error", `${first.host} is in a redirect loop: ${MAX_REDIRECTS} led to no page`, {
    hint: "The page may need cookies or a login, which this tool does not send. Look for another source",
  });
}

function parseUrl(typed: string): URL {
  const url = URL.parse(typed);
  if (!url || !isWeb(url)) {
    throw invalid(
      `Cannot fetch ${quote(typed)}: it is no http or https URL`,
      "Give the whole address, such as https://example.com/page",
    );
  }
  return checkForm(url, "The URL");
}

function redirectTarget(location: string, from: URL): URL {
  const url = URL.parse(location, from);
  if (!url) throw new ToolError("upstream_error", `${from.host} redirects to ${quote(location)}, which is no URL`);
  if (!isWeb(url)) {
    throw new ToolError("permission_denied", `${from.host} redirects to a ${url.protocol} address`, {
      hint: "Only http and https are read. Look for another source",
    });
  }
  url.hash ||= from.hash;
  return checkForm(url, `The redirect from ${from.host}`);
}

function checkForm(url: URL, subject: string): URL {
  if (url.href.length > MAX_URL_CHARS) {
    throw new ToolError("too_large", `${subject} is longer than ${MAX_URL_CHARS} characters`);
  }
  // "https://trusted.example@other.example" would also mislead the user who is asked about it.
  if (url.username || url.password) {
    throw invalid(
      `${subject} holds a user name or password`,
      "This tool does not log in. Give an address without them",
    );
  }
  return url;
}
