// No message here quotes an argument, since a key may have been put in the wrong one.
import { invalid } from "../../../core/errors.ts";
import type { SignArguments } from "./input.ts";

/** A request with every default filled in, and each part as it will be sent. */
export interface ApiRequest {
  service: string;
  action: string;
  version: string;
  region?: string;
  token?: string;
  method: string;
  host: string;
  query: string;
  contentType: string;
  body: string;
  timestamp: number;
  signAction: boolean;
}

const SEND_SMS = { service: "sms", action: "SendSms", version: "2021-01-11", region: "ap-guangzhou" };
/** As seconds this is the year 5138, and as milliseconds 1973. */
const MAX_TIMESTAMP = 1e11;

/** Checks a value that goes into a header. */
export function headerText(name: string, value: string, shape = /^[ -~]+$/): string {
  if (/[\r\n]/.test(value)) throw invalid(`${name} holds a line break, which no header may`, "Remove it");
  if (shape.test(value.trim())) return value.trim();
  throw invalid(`${name} is blank, or holds a character that does not belong there`, `It must match ${shape.source}`);
}

export function buildRequest(args: SignArguments): ApiRequest {
  const { method, signAction, timestamp = Math.floor(Date.now() / 1000) } = args;
  if (timestamp < 0 || timestamp >= MAX_TIMESTAMP) {
    throw invalid("timestamp must be Unix seconds, not milliseconds or a negative number", "Leave it out to use now");
  }
  const target = targetOf(args);
  const service = headerText("service", target.service, /^[\w-]+$/).toLowerCase();
  const region = args.region || target.region;
  const usualType = method === "GET" ? "application/x-www-form-urlencoded" : "application/json; charset=utf-8";
  return {
    service,
    action: headerText("action", target.action, /^\w+$/),
    version: headerText("version", target.version),
    region: region ? headerText("region", region) : undefined,
    token: args.token ? headerText("token", args.token) : undefined,
    method,
    host: headerText("host", args.host || `${service}.tencentcloudapi.com`, /^[\w.-]+(:\d+)?$/),
    query: queryOf(args),
    contentType: headerText("contentType", args.contentType || usualType),
    body: bodyOf(args),
    timestamp,
    signAction,
  };
}

function targetOf(args: SignArguments): Pick<ApiRequest, "service" | "action" | "version" | "region"> {
  const { service, action, version } = args;
  if (service && action && version) return { service, action, version };
  const missing = (["service", "action", "version"] as const).filter((name) => !args[name]);
  if (missing.length === 3) return SEND_SMS;
  throw invalid(`The request lacks ${missing.join(" and ")}`, "Pass service, action and version, or none for SendSms");
}

function bodyOf({ method, payload, body }: SignArguments): string {
  if (payload !== undefined && body !== undefined) throw invalid("Both payload and body were given", "Pass only one");
  if (method === "GET") {
    if (body || Object.keys(payload ?? {}).length) throw invalid("A GET has no payload or body", "Use query, or POST");
    return "";
  }
  if (body?.isWellFormed() === false) throw invalid("body holds half of a surrogate pair, which UTF-8 cannot carry");
  return body ?? JSON.stringify(payload ?? {}, (_key, value) => {
    if (typeof value !== "number" || Math.abs(value) <= Number.MAX_SAFE_INTEGER) return value;
    throw invalid("payload holds a number so long that its last digits may be lost", "Pass the exact text as body");
  });
}

/** Encodes what is not yet encoded, so that no HTTP client has anything left to change. */
function queryOf({ method, query = "" }: SignArguments): string {
  if (query && method !== "GET") throw invalid("Only a GET has a query", "Set method to GET, or use payload");
  if (!query.isWellFormed()) throw invalid("query holds half of a surrogate pair, which UTF-8 cannot carry");
  return query.replace(/^\?/, "").replace(/%[\da-fA-F]{2}|[^\w.~=&+!$()*,/:;?@-]/gu, (part) => {
    if (part.length === 3) return part.toUpperCase();
    return part === "'" ? "%27" : encodeURIComponent(part);
  });
}
