import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

/** The official 1.x client, which is what most hosts embed, connected to a server that it starts. */
export async function connectClient([command, ...args]: string[], cwd?: string): Promise<Client> {
  const client = new Client({ name: "holdall-scripts", version: "1" });
  // From source the server needs the same module cache as this script.
  const cache = Object.entries(Deno.env.toObject()).filter(([name]) => /^(DENO_DIR|XDG_CACHE_HOME)$/.test(name));
  await client.connect(new StdioClientTransport({ command, args, cwd, env: Object.fromEntries(cache) }));
  return client;
}
