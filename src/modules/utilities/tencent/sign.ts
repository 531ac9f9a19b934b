// TC3-HMAC-SHA256, the signature of Tencent Cloud's API 3.0.
import { type Credentials, credentialsFor, type Environment } from "./credentials.ts";
import type { SignArguments } from "./input.ts";
import { type ApiRequest, buildRequest } from "./request.ts";

export interface SignedRequest {
  headers: Record<string, string>;
  url: string;
  body: string;
}

const ALGORITHM = "TC3-HMAC-SHA256";
const utf8 = new TextEncoder();

export async function signRequest(args: SignArguments, env: Environment): Promise<SignedRequest> {
  const request = buildRequest(args);
  const { host, query, region, token, body } = request;
  return {
    headers: {
      "Authorization": await authorization(request, credentialsFor(request, args, env)),
      "Content-Type": request.contentType,
      "Host": host,
      "X-TC-Action": request.action,
      "X-TC-Version": request.version,
      "X-TC-Timestamp": String(request.timestamp),
      ...region && { "X-TC-Region": region },
      ...token && { "X-TC-Token": token },
    },
    url: `https://${host}/${query && `?${query}`}`,
    body,
  };
}

async function authorization(request: ApiRequest, { secretId, secretKey }: Credentials): Promise<string> {
  const { method, query, body, timestamp, service } = request;
  const signed = Object.entries({
    "content-type": request.contentType,
    "host": request.host,
    ...request.signAction && { "x-tc-action": request.action },
  });
  const names = signed.map(([name]) => name).join(";");
  const lines = signed.map(([name, value]) => `${name}:${value.toLowerCase()}`);
  const canonical = [method, "/", query, ...lines, "", names, await sha256(body)].join("\n");

  // The day is UTC's, wherever the caller is.
  const scope = [new Date(timestamp * 1000).toISOString().slice(0, 10), service, "tc3_request"];
  const toSign = [ALGORITHM, timestamp, scope.join("/"), await sha256(canonical)].join("\n");
  let chained = utf8.encode(`TC3${secretKey}`);
  for (const text of [...scope, toSign]) chained = await hmac(chained, text);
  return `${ALGORITHM} Credential=${secretId}/${scope.join("/")}, SignedHeaders=${names}, Signature=${chained.toHex()}`;
}

async function sha256(text: string): Promise<string> {
  return new Uint8Array(await crypto.subtle.digest("SHA-256", utf8.encode(text))).toHex();
}

async function hmac(secret: Uint8Array<ArrayBuffer>, text: string): Promise<Uint8Array<ArrayBuffer>> {
  const key = await crypto.subtle.importKey("raw", secret, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  return new Uint8Array(await crypto.subtle.sign("HMAC", key, utf8.encode(text)));
}
