import { invalid, ToolError } from "../../../core/errors.ts";
import { type ApiRequest, headerText } from "./request.ts";

export interface Credentials {
  secretId: string;
  secretKey: string;
}

export type Environment = (name: string) => string | undefined;

const DEFAULT_ALLOW = "sms:SendSms";
const ID_SHAPE = /^[\w*.-]+$/;

/** The caller's pair of keys, or else the operator's, if those may sign this request. The two are never mixed. */
export function credentialsFor(request: ApiRequest, given: Partial<Credentials>, env: Environment): Credentials {
  const secretKey = given.secretKey?.trim();
  const secretId = given.secretId?.trim();
  if (secretId && secretKey) return { secretId: headerText("secretId", given.secretId!, ID_SHAPE), secretKey };
  if (secretId || secretKey) {
    throw invalid(`${secretId ? "secretKey" : "secretId"} is missing`, "Pass both secretId and secretKey, or neither");
  }

  const [id, key, allow] = ["TC3_SECRET_ID", "TC3_SECRET_KEY", "TC3_ALLOW"].map((name) => env(name)?.trim());
  if (!id || !key) {
    throw invalid(
      "There is no pair of keys to sign with",
      "Pass secretId and secretKey, or have the operator set both TC3_SECRET_ID and TC3_SECRET_KEY",
    );
  }
  checkAllowed(request, allow || DEFAULT_ALLOW);
  return { secretId: headerText("TC3_SECRET_ID", id, ID_SHAPE), secretKey: key };
}

function checkAllowed({ host, signAction, service, action, query }: ApiRequest, allow: string): void {
  const denied = (limit: string, hint: string) =>
    new ToolError("permission_denied", `The operator's keys sign only ${limit}`, { hint });
  if (!/^([a-z\d-]+\.)+tencentcloudapi\.com$/i.test(host)) {
    throw denied("for hosts under tencentcloudapi.com", "Leave host out, or pass keys of your own");
  }
  // An unsigned action could be swapped for any other after signing.
  if (!signAction) throw denied("with the action signed", "Leave signAction out, or pass keys of your own");
  if ([...new URLSearchParams(query).keys()].some((name) => name.toLowerCase() === "action")) {
    throw denied("an action given as action", "Take Action out of query");
  }
  // The signature covers the action in lower case, so case cannot tell two actions apart.
  const fits = (pattern: string) =>
    new RegExp(`^${pattern.trim().split("*").map(RegExp.escape).join(".*")}$`, "i").test(`${service}:${action}`);
  if (!allow.split(",").some(fits)) {
    throw denied(`what TC3_ALLOW lists: ${allow}`, "Have the operator add this service:Action to TC3_ALLOW");
  }
}
