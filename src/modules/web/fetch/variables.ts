const PROXY_VARIABLES = ["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY"];

/** All that the web cell sees of the environment. */
export const NETWORK_VARIABLES = [
  ...PROXY_VARIABLES.flatMap((name) => [name, name.toLowerCase()]),
  "NODE_EXTRA_CA_CERTS",
  "SSL_CERT_FILE",
  "SSL_CERT_DIR",
  "DENO_CERT",
  "DENO_TLS_CA_STORE",
];

/** Undefined where the variable is empty, or Deno's flags hide it. */
export function variable(name: string): string | undefined {
  return mayUse(name) && Deno.env.get(name) || undefined;
}

export function mayUse(name: string): boolean {
  return Deno.permissions.querySync({ name: "env", variable: name }).state === "granted";
}
