// Which addresses may be reached. Nothing here touches the network.
import ipaddr from "ipaddr.js";
import { ToolError } from "../../../../core/errors.ts";
import { hostOf, names, portOf, type Rules } from "./rules.ts";

type Address = ipaddr.IPv4 | ipaddr.IPv6;

/** Reserved for benchmarks, but some proxies answer every DNS query from it. */
const PROXY_RANGE = "198.18.0.0/15";
/** Public by its number, yet inside Azure it is the machine's own management service. */
const AZURE_PLATFORM = "168.63.129.16/32";
const GLOBAL_V6 = "2000::/3";

function within(address: Address, range: string): boolean {
  const [network, bits] = ipaddr.parseCIDR(range);
  return address.kind() === network.kind() && address.match(network, bits);
}

/** The IPv4 address that a NAT64 or 6to4 address leads to. */
function carriedAddress(address: Address): Address | undefined {
  const bytes = address.toByteArray();
  if (within(address, "64:ff9b::/96")) return ipaddr.fromByteArray(bytes.slice(12));
  if (within(address, "2002::/16")) return ipaddr.fromByteArray(bytes.slice(2, 6));
}

export function isPublic(text: string): boolean {
  if (!ipaddr.isValid(text)) return false;
  const parsed = ipaddr.process(text);
  const address = carriedAddress(parsed) ?? parsed;
  if (address.kind() === "ipv6") return within(address, GLOBAL_V6) && address.range() === "unicast";
  return within(address, PROXY_RANGE) || (address.range() === "unicast" && !within(address, AZURE_PLATFORM));
}

/** Whether an option opens this host, whatever its addresses are. */
export function isOpened(url: URL, { only, privateHosts }: Rules): boolean {
  return names(only, url) || names(privateHosts, url);
}

/** Throws if the URL alone shows that it may not be reached. `from` is the address that redirected to it. */
export function checkHost(url: URL, rules: Rules, from?: URL): void {
  if (rules.only.length && !names(rules.only, url)) {
    throw new ToolError("permission_denied", `${subject(url, from)} is not among the hosts that --only-host names`, {
      hint: `To allow it, the user adds --only-host ${url.host} to Holdall's arguments and restarts it`,
    });
  }
  if (ipaddr.isValid(hostOf(url))) checkAddresses(url, [hostOf(url)], rules, from);
}

/** Throws unless every address of the URL's host may be reached. */
export function checkAddresses(url: URL, addresses: string[], rules: Rules, from?: URL): void {
  if (isOpened(url, rules) || addresses.every((address) => isPublic(address) || isAllowed(address, url, rules))) return;
  // The address itself is left out: what an inner name resolves to is the network's own business.
  throw new ToolError("permission_denied", `${subject(url, from)} is a loopback, private or reserved address`, {
    hint: `To allow it, the user adds --allow-private ${url.host} to Holdall's arguments and restarts it`,
  });
}

function isAllowed(text: string, url: URL, { privateHosts, privateRanges }: Rules): boolean {
  if (!ipaddr.isValid(text)) return false;
  const address = ipaddr.process(text);
  const isSame = (host: string) => ipaddr.isValid(host) && ipaddr.process(host).toString() === address.toString();
  return privateRanges.some((range) => within(address, range)) ||
    privateHosts.some(({ host, port = portOf(url) }) => port === portOf(url) && isSame(host));
}

function subject(url: URL, from?: URL): string {
  return from ? `${from.host} redirects to ${url.host}, which` : url.host;
}
