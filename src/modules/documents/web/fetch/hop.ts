// The cell's part of a call: one request, which ends in a page or in a redirect for the host to judge.
import { Buffer } from "node:buffer";
import { type IncomingMessage, STATUS_CODES } from "node:http";
import { untilAborted } from "../../../../core/channel.ts";
import type { Context } from "../../../../core/context.ts";
import { isToolError, messageOf, ToolError } from "../../../../core/errors.ts";
import { checkEncoding, checkType, readDocument } from "../../../../formats/documents/read.ts";
import { parseRules } from "../guard/rules.ts";
import type { Document, Reading, Source } from "../../../../formats/documents/document.ts";
import { readBody } from "./body.ts";
import { get } from "./request.ts";

export { find } from "../../text/service.ts";

interface Hop extends Reading {
  url: string;
  /** The address that the caller gave, if this is a redirect. */
  from?: string;
  timeoutMs: number;
  /** What earlier requests took of `timeoutMs`. Starting a cell and asking the user do not count. */
  spentMs: number;
}

type HopResult = { document: Document } | { location: string; spentMs: number };

const REDIRECTS = [301, 302, 303, 307, 308];
const MAX_TIMER_MS = 2 ** 31 - 1;

export async function takeHop(ctx: Context, hop: Hop): Promise<HopResult> {
  checkEncoding(hop.encoding);
  const url = new URL(hop.url), started = performance.now() - hop.spentMs;
  const stop = new AbortController();
  const signal = AbortSignal.any([stop.signal, ctx.signal]);
  const timer = setTimeout(() => stop.abort(), Math.min(Math.max(hop.timeoutMs - hop.spentMs, 0), MAX_TIMER_MS));
  let download: Source, response: IncomingMessage | undefined;
  try {
    const from = hop.from ? new URL(hop.from) : undefined;
    response = await untilAborted(get(url, parseRules(ctx.policy), signal, from), signal);
    const { statusCode = 0, headers: { location, "content-type": contentType = "" } } = response;
    if (REDIRECTS.includes(statusCode) && location) {
      // Headers arrive as Latin-1, and servers send this one in UTF-8.
      return { location: Buffer.from(location, "latin1").toString(), spentMs: performance.now() - started };
    }
    if (statusCode >= 300) throw badStatus(url, response);
    checkType(contentType);
    download = { url, contentType, bytes: await untilAborted(readBody(response), signal) };
  } catch (error) {
    throw stop.signal.aborted ? timedOut(url, hop.timeoutMs) : explain(error, url, Boolean(response));
  } finally {
    clearTimeout(timer);
    response?.destroy();
  }
  return { document: await readDocument(download, hop, ctx.progress) };
}

function badStatus({ host }: URL, { statusCode = 0, headers }: IncomingMessage): ToolError {
  const wait = /^\d{1,6}$/.test(headers["retry-after"] ?? "") ? `in ${headers["retry-after"]} s` : "later";
  const hint = statusCode === 429 || statusCode >= 500
    ? `Try again ${wait}`
    : statusCode === 401 || statusCode === 403
    ? "The site wants a login or refuses programs. Look for another source"
    : "Check the address, or follow a link from a page of that site";
  const status = `${statusCode} ${STATUS_CODES[statusCode] ?? ""}`.trim();
  return new ToolError("upstream_error", `${host} answered with status ${status}`, { hint });
}

function timedOut({ host }: URL, timeoutMs: number): ToolError {
  return new ToolError("timeout", `${host} did not send the whole page within ${timeoutMs} ms`, {
    hint: "Try again with a larger timeoutMs",
  });
}

function explain(error: unknown, { host }: URL, answered: boolean): unknown {
  if (isToolError(error) || error instanceof Deno.errors.NotCapable) return error;
  // With several addresses, each has an error of its own.
  const cause = messageOf(error instanceof AggregateError ? error.errors[0] : error);
  const hint = /certificate/i.test(cause)
    ? "If a company's own authority signed it, the user sets NODE_EXTRA_CA_CERTS to that authority's PEM file"
    : "Check the address, or try again later";
  const fault = answered ? `${host} broke off before the end of the page` : `Cannot reach ${host}`;
  return new ToolError("upstream_error", `${fault}: ${cause}`, { hint });
}
