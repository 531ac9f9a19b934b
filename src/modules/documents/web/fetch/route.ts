// How a request leaves the machine: through which proxy, and trusting which certificates.
import { ToolError } from "../../../../core/errors.ts";
import { hostOf, portOf } from "../guard/rules.ts";

type Variables = (name: string) => string | undefined;

/** The proxy for a URL, by curl's rules for the variables. The guard must know it, so the HTTP client cannot choose. */
export function proxyFor(url: URL, read: Variables = variable): string | undefined {
  const setting = (name: string) => read(name) ?? read(name.toUpperCase());
  const proxy = setting(`${url.protocol.slice(0, -1)}_proxy`) ?? setting("all_proxy");
  const host = hostOf(url);
  const isExempt = (entry: string) => {
    const name = entry.replace(new RegExp(`(?<!:):${portOf(url)}$`), "").replace(/^\*?\.|[[\]]/g, "");
    return entry === "*" || host === name || host.endsWith(`.${name}`);
  };
  if (!proxy || setting("no_proxy")?.toLowerCase().match(/[^\s,]+/g)?.some(isExempt)) return undefined;
  const address = URL.parse(proxy.includes("://") ? proxy : `http://${proxy}`);
  if (address && /^https?:$/.test(address.protocol)) return address.href;
  // The value is not shown, since it may hold a password.
  throw new ToolError("unsupported", "The proxy variable names no http or https proxy", {
    hint: "Have the user set HTTP_PROXY and HTTPS_PROXY to one, such as http://127.0.0.1:3128",
  });
}

let certificatesLoaded = false;

/** Trusts Mozilla's roots, the system's, and those that the variables name. Deno reads them without file access. */
export function loadCertificates(): void {
  if (certificatesLoaded) return;
  if (mayUse("DENO_TLS_CA_STORE") && !variable("DENO_TLS_CA_STORE")) {
    Deno.env.set("DENO_TLS_CA_STORE", "mozilla,system");
  }
  Deno.createHttpClient({}).close();
  // Its file is in the store now. node:https would read it again, which takes a permission that no cell has.
  if (variable("NODE_EXTRA_CA_CERTS")) Deno.env.delete("NODE_EXTRA_CA_CERTS");
  certificatesLoaded = true;
}

/** Undefined where the variable is empty, or Deno's flags hide it. */
function variable(name: string): string | undefined {
  return mayUse(name) && Deno.env.get(name) || undefined;
}

function mayUse(name: string): boolean {
  return Deno.permissions.querySync({ name: "env", variable: name }).state === "granted";
}
