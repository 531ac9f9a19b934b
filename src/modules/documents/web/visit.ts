// The host's part of a call: the cache, the leak guard, and the walk along redirects. The cell makes each request.
import { LRUCache } from "lru-cache";
import type { Call } from "../../../core/call.ts";
import { invalid, OutOfMemory, ToolError } from "../../../core/errors.ts";
import { quote } from "../../../core/json.ts";
import { fetcher } from "../cells.ts";
import { checkHost } from "./guard/addresses.ts";
import { LeakGuard } from "./guard/leak_guard.ts";
import { parseRules } from "./guard/rules.ts";
import type { Document, Reading } from "../../../formats/documents/document.ts";
import { isWeb, MAX_URL_CHARS, withoutFragment } from "../../../formats/documents/links.ts";
import { reply, type Window } from "./reply.ts";

export interface Visit extends Reading, Window {
  url: string;
  timeoutMs: number;
  refresh?: boolean;
}

/** `url` is the last address, with the fragment that a redirect gave it. */
interface Fetched {
  url: string;
  page: Document;
}

const MAX_REDIRECTS = 10;
const CACHE_MS = 5 * 60_000;
const CACHE_CHARS = 40_000_000;

const newGuard = () => new LeakGuard();
const newCache = () =>
  new LRUCache<string, Fetched>({ max: 200, ttl: CACHE_MS, maxSize: CACHE_CHARS, sizeCalculation: charsOf });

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
  return reply(fetched.page, url, args);
}

async function follow(first: URL, args: Visit, call: Call): Promise<Fetched> {
  const { mode, format, encoding, timeoutMs } = args;
  const rules = parseRules(call.policy);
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
      .catch(explainMemory);
    if ("page" in result) {
      trip.arrive([...result.page.links, ...result.page.otherLinks]);
      return { url: url.href, page: { ...result.page, otherLinks: [] } };
    }
    spentMs = result.spentMs;
    url = redirectTarget(result.location, url);
  }
  throw new ToolError("upstream_error", `${first.host} is in a redirect loop: ${MAX_REDIRECTS} led to no page`, {
    hint: "The page may need cookies or a login, which this tool does not send. Look for another source",
  });
}

/** The usual hint, to ask for less, would not help: a page is read whole, whatever part the reply holds. */
function explainMemory(error: unknown): never {
  if (!(error instanceof OutOfMemory)) throw error;
  throw new ToolError("too_large", "The page needs more memory to read than a call may use", {
    hint: 'Look for a version that is split into parts. For HTML, mode "raw" gives the source',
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

function charsOf({ page: { title, text, links, headings, anchors } }: Fetched): number {
  const labels = [title, ...links, ...headings.map(({ title }) => title), ...anchors.map(([name]) => name)];
  return labels.reduce((sum, label) => sum + label.length + 20, text.length);
}
