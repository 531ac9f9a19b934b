// One GET to a checked address. It uses node:http because `fetch` cannot be told where to connect for https.
import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { isIP, type LookupFunction } from "node:net";
import { untilAborted } from "../../../../core/channel.ts";
import { ToolError } from "../../../../core/errors.ts";
import { VERSION } from "../../../../core/version.ts";
import { checkAddresses, checkHost, isOpened } from "../guard/addresses.ts";
import { hostOf, portOf, type Rules } from "../guard/rules.ts";
import { loadCertificates, proxyFor } from "./route.ts";

const HEADERS = {
  "user-agent": `Holdall/${VERSION} (an MCP server, reading one page for its user)`,
  "accept": "text/html, application/xhtml+xml, */*;q=0.8",
  "accept-encoding": "gzip, deflate, br",
};
const MAX_HEADER_BYTES = 1 << 17;

export async function get(url: URL, rules: Rules, signal: AbortSignal, from?: URL): Promise<IncomingMessage> {
  checkHost(url, rules, from);
  const proxy = proxyFor(url);
  // A proxy resolves the name again, so there the addresses are checked but not pinned.
  const addresses = proxy && isOpened(url, rules) ? [] : await untilAborted(resolve(url, proxy), signal);
  checkAddresses(url, addresses.map(({ address }) => address), rules, from);
  const pinned: LookupFunction = (_host, { all }, answer) =>
    all ? answer(null, addresses) : answer(null, addresses[0].address, addresses[0].family);

  const client = url.protocol === "https:" ? https : http;
  if (client === https || proxy?.startsWith("https:")) loadCertificates();
  // An agent of its own, so that no connection outlives its check.
  const agent = new client.Agent(proxy ? { proxyEnv: { HTTP_PROXY: proxy, HTTPS_PROXY: proxy } } : { lookup: pinned });
  return new Promise((resolve, reject) => {
    client.get(url, { agent, headers: HEADERS, maxHeaderSize: MAX_HEADER_BYTES, signal }, resolve).on("error", reject);
  });
}

async function resolve(url: URL, proxy?: string): Promise<LookupAddress[]> {
  const host = hostOf(url);
  if (isIP(host)) return [{ address: host, family: isIP(host) }];
  const addresses = await lookup(url.hostname, { all: true }).catch(() => []);
  if (addresses.length) return addresses;
  // node:dns hides Deno's refusal behind an error of its own.
  if (Deno.permissions.querySync({ name: "net", host: `${url.hostname}:${portOf(url)}` }).state !== "granted") {
    throw new Deno.errors.NotCapable(`Requires net access to "${url.host}", run again with the --allow-net flag`);
  }
  throw new ToolError("upstream_error", `Cannot find the host ${host}`, {
    hint: proxy
      ? `Check its spelling. If only the proxy can resolve it, the user adds --allow-private ${host}`
      : "Check its spelling, and that this machine is online",
  });
}
