// A misled model can send the user's data to anyone by writing it into a URL. So once it has seen any, an address
// that it may have made up needs the user's consent.
import { unescape } from "node:querystring";
import { LRUCache } from "lru-cache";
import { untilAborted } from "../../../../core/channel.ts";
import type { Call } from "../../../../core/call.ts";
import { isToolError, ToolError } from "../../../../core/errors.ts";
import type { Policy } from "../../../../core/policy.ts";
import { trustCommand } from "../../../../core/trust.ts";
import { withoutFragment } from "../../../../formats/documents/links.ts";
import { REFERENCE_SITES } from "./reference_sites.ts";
import { hostOf, names, type Rules } from "./rules.ts";

export type Asker = Pick<Call, "disclosed" | "elicit" | "policy" | "signal" | "slow">;

/** One fetch, from the address asked for through its redirects. */
export interface Trip {
  /** Returns once the address may be requested. */
  admit(url: URL): Promise<void>;
  /** Records that the trip reached a page with these links. */
  arrive(links: string[]): void;
}

const KNOWN_CHARS = 8_000_000;
const MAX_UNANSWERED = 1_000;

export class LeakGuard {
  /** Addresses that hold nothing of the user's, or that the user let out. The oldest are forgotten. */
  #known = new LRUCache<string, true>({ maxSize: KNOWN_CHARS, sizeCalculation: (_, href) => href.length + 50 });
  #trusted = new Set<string>();
  /** By host, the question that the user has before them. */
  #asking = new Map<string, Promise<void>>();
  /** From 2026 a call ends with its question, and comes again with the answer. A refusal must count then too. */
  #unanswered = new LRUCache<string, true>({ max: MAX_UNANSWERED });

  startTrip(rules: Rules, asker: Asker): Trip {
    const armed = asker.policy.web === "guarded" && asker.disclosed();
    const named = [...rules.only, ...rules.privateHosts, ...rules.trusted];
    let from: URL | undefined, cleared = !armed;
    /** The made-up addresses that went to reference sites. */
    const sent: URL[] = [];
    return {
      admit: async (url) => {
        const href = withoutFragment(url.href);
        // The answer to another call may settle this one.
        while (!cleared && !this.#known.has(href) && this.#asking.has(url.host)) {
          await asker.slow(() => untilAborted(this.#asking.get(url.host), asker.signal));
        }
        // What a cleared address redirects to is clear too. A made-up one on a trusted host may be an open redirect.
        cleared ||= this.#known.has(href);
        if (!cleared) {
          const isTrusted = names(named, url) || (this.#trusted.has(url.host) && !this.#unanswered.has(href));
          if (isTrusted || isReference(url)) {
            from = url;
            if (!isTrusted) sent.push(url);
            return;
          }
          await this.#ask(new URL(href), from, asker);
          cleared = true;
        }
        this.#known.set(href, true);
      },
      arrive: (links) => {
        for (const link of links.toReversed()) {
          if (!sent.some((url) => mayEcho(new URL(link), url))) this.#known.set(withoutFragment(link), true);
        }
      },
    };
  }

  async #ask(url: URL, from: URL | undefined, asker: Asker): Promise<void> {
    const { promise, resolve } = Promise.withResolvers<void>();
    this.#asking.set(url.host, promise);
    this.#unanswered.delete(url.href);
    try {
      if (await askUser(url, from, asker)) this.#trusted.add(url.host);
    } catch (error) {
      if (isToolError(error) && error.code === "input_required") this.#unanswered.set(url.href, true);
      throw error;
    } finally {
      this.#asking.delete(url.host);
      resolve();
    }
  }
}

/** Over plain http anyone on the way reads the address. */
function isReference(url: URL): boolean {
  return url.protocol === "https:" && !url.port && REFERENCE_SITES.has(hostOf(url));
}

/** A search page can repeat a made-up query as a link, which would then carry it to whatever host the query names. */
function mayEcho(link: URL, { pathname, search }: URL): boolean {
  const letters = (text: string) => text.normalize("NFKC").toLowerCase().replace(/[^a-z\d]/g, "");
  // Numbers and international names have too many spellings to search for.
  if (/^\[|^[\d.]+$|xn--/.test(link.hostname)) return true;
  return letters(unescape(pathname + search)).includes(letters(link.hostname));
}

/** Throws unless the user agrees. Tells whether they trust the whole host. */
async function askUser(url: URL, from: URL | undefined, asker: Asker): Promise<boolean> {
  const message = `Open this address${from ? `, to which ${from.host} redirects` : ""}?\n\n${url.href}\n\n` +
    "The assistant has read some of your files or data, and an address can carry that to the site's owner. " +
    "Accept if you expected this site and see nothing private in the address.";
  const trust = { type: "boolean", title: `Trust ${url.host} until Holdall exits`, default: true };
  const answer = await asker.elicit({ message, schema: { type: "object", properties: { trust } } }).catch((error) => {
    throw isToolError(error) && error.code === "unsupported"
      ? withoutConsent(url, asker.policy, "this client cannot ask the user")
      : error;
  });
  if (answer.action === "accept") return answer.content?.trust !== false;
  // A client with nobody at it cancels every question.
  if (answer.action === "cancel") {
    throw withoutConsent(url, asker.policy, "the question about it was closed unanswered");
  }
  throw new ToolError("permission_denied", `The user did not agree to open this address on ${url.host}`, {
    hint: "Nothing was sent to it. Go on without the page, and do not try another spelling",
  });
}

function withoutConsent({ host }: URL, policy: Policy, why: string): ToolError {
  const message = `Nothing was sent to ${host}: local data has been read, a new URL could carry it out, and ${why}`;
  return new ToolError("permission_denied", message, {
    hint: `Ask the user to run this in their own terminal, then retry: ${trustCommand(policy, host)}\n` +
      `Or they add --trust-host ${host} or --web open to Holdall's arguments. Links on pages already read still work`,
  });
}
