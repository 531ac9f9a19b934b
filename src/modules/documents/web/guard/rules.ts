// The operator's options for the network. They are parsed at start-up, so this file loads no library.
import { StartupError } from "../../../../core/errors.ts";
import { quote } from "../../../../core/json.ts";
import type { Policy } from "../../../../core/policy.ts";

/** A name or an address, spelt as `hostOf` gives it. Without a port it covers every port. */
export interface HostRule {
  host: string;
  port?: number;
}

export interface Rules {
  only: HostRule[];
  privateHosts: HostRule[];
  /** In CIDR notation. */
  privateRanges: string[];
  trusted: HostRule[];
}

/** `listed` are the hosts that the user added with `holdall trust`. */
export function parseRules(
  policy: Pick<Policy, "onlyHosts" | "allowPrivate" | "trustHosts">,
  listed: string[] = [],
): Rules {
  const isRange = (text: string) => /^[\da-f.:]+\/\d+$/i.test(text);
  return {
    only: policy.onlyHosts.map((text) => parseHost(text, "--only-host")),
    privateHosts: policy.allowPrivate.flatMap((text) => isRange(text) ? [] : parseHost(text, "--allow-private")),
    privateRanges: policy.allowPrivate.filter(isRange).map(parseRange),
    trusted: [
      ...policy.trustHosts.map((text) => parseHost(text, "--trust-host")),
      ...listed.map((text) => parseHost(text, "holdall trust")),
    ],
  };
}

/** The URL parser has already turned 0x7f.1, 2130706433 and the like into the usual spelling. */
export function hostOf({ hostname }: URL): string {
  return hostname.replace(/^\[|\]$|\.$/g, "");
}

export function portOf({ port, protocol }: URL): number {
  return Number(port || (protocol === "https:" ? 443 : 80));
}

export function names(rules: HostRule[], url: URL): boolean {
  return rules.some(({ host, port }) => host === hostOf(url) && (port === undefined || port === portOf(url)));
}

export function parseHost(text: string, option: string): HostRule {
  // People paste an origin, and write an IPv6 address without brackets.
  const bare = text.trim().replace(/^https?:\/\//i, "").replace(/\/$/, "");
  const authority = /^[^[]*:.*:/.test(bare) ? `[${bare}]` : bare;
  const url = /[\s/\\?#@*,]|:$/.test(authority) ? null : URL.parse(`http://${authority}`);
  if (!url || hostOf(url).startsWith(".")) {
    const range = option === "--allow-private" ? ", or a range such as 10.0.0.0/8" : "";
    throw new StartupError(
      `${option} takes one host, such as example.com or localhost:8080${range}, and ${quote(text)} is not that. ` +
        "Repeat the option for each host; there are no wildcards",
    );
  }
  return { host: hostOf(url), port: /:\d+$/.test(authority) ? portOf(url) : undefined };
}

function parseRange(text: string): string {
  const [address, bits] = text.split("/");
  const isV6 = address.includes(":");
  const host = URL.parse(isV6 ? `http://[${address}]` : `http://${address}`);
  // A short or octal spelling such as 10/8 would silently mean another range.
  if (!host || Number(bits) > (isV6 ? 128 : 32) || !(isV6 || /^[\d.]+$/.test(address) && hostOf(host) === address)) {
    throw new StartupError(
      `--allow-private takes a range such as 10.0.0.0/8 or fd00::/8, and ${quote(text)} is not one`,
    );
  }
  return `${hostOf(host)}/${Number(bits)}`;
}
