// A bare MCP client on stdio, so that checks depend on no SDK.
import { spawn } from "node:child_process";

// deno-lint-ignore no-explicit-any
export type Json = any;
export interface Launch {
  cwd?: string;
  env?: Record<string, string>;
}

export class Server {
  readonly child;
  readonly exited: Promise<number | null>;
  stderr = "";
  /** Lines on stdout that were not JSON. */
  readonly noise: string[] = [];
  /** Protocol errors, with or without a request to answer. */
  readonly errors: Json[] = [];
  /** The ids of replies that nothing was waiting for. */
  readonly strays: Json[] = [];
  #cancelled = new Set<number>();
  #waiting = new Map<number, (reply: Json) => void>();
  #lastId = 0;

  constructor(command: string[], { cwd, env }: Launch = {}) {
    const inherited = Object.entries(Deno.env.toObject()).filter(([name]) =>
      /^(PATH|HOME|DENO_DIR|TMPDIR)$/.test(name)
    );
    this.child = spawn(command[0], command.slice(1), { cwd, env: { ...Object.fromEntries(inherited), ...env } });
    this.child.stdin.on("error", () => {});
    this.child.stderr.on("data", (bytes: Uint8Array) => this.stderr = (this.stderr + bytes).slice(-4000));
    // Not readline, which also ends a line at U+2028.
    let partial = "";
    this.child.stdout.setEncoding("utf8").on("data", (text: string) => {
      const [first, ...rest] = text.split("\n");
      const lines = [partial + first, ...rest];
      partial = lines.pop()!;
      lines.forEach((line) => this.#receive(line));
    });
    this.exited = new Promise((resolve) => {
      this.child.on("error", (error: Error) => (this.stderr += error.message, resolve(null)));
      this.child.on("exit", resolve);
    });
    this.exited.then(() => setTimeout(() => this.#waiting.forEach((settle) => settle(undefined)), 100));
  }

  static async start(command: string[], launch?: Launch): Promise<Server> {
    const server = new Server(command, launch);
    await server.request("initialize", {
      protocolVersion: "2025-06-18",
      capabilities: {},
      clientInfo: { name: "cases", version: "1" },
    });
    server.notify("notifications/initialized");
    return server;
  }

  get lastId(): number {
    return this.#lastId;
  }

  notify(method: string, params?: Json): void {
    this.child.stdin.write(JSON.stringify({ jsonrpc: "2.0", method, params }) + "\n");
  }

  /** Its reply may already be on its way, and is then dropped. */
  cancel(requestId: number): void {
    if (!this.#waiting.has(requestId)) return;
    this.notify("notifications/cancelled", { requestId });
    this.#cancelled.add(requestId);
    this.#waiting.get(requestId)!({ error: "cancelled" });
  }

  request(method: string, params: Json = {}, limitMs = 40_000): Promise<Json> {
    const id = ++this.#lastId;
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => settle(null), limitMs);
      const settle = (reply: Json) => {
        clearTimeout(timer);
        this.#waiting.delete(id);
        if (reply === null) reject(new Error(`no reply to ${method} in ${limitMs} ms`));
        else if (reply === undefined) reject(new Error(`the server exited: ${this.stderr.slice(-300)}`));
        else if (reply.error) reject(new Error(`protocol error: ${JSON.stringify(reply.error)}`));
        else resolve(reply.result);
      };
      this.#waiting.set(id, settle);
      this.child.stdin.write(JSON.stringify({ jsonrpc: "2.0", id, method, params }) + "\n");
    });
  }

  call(name: string, args: Json = {}, limitMs?: number): Promise<Json> {
    return this.request("tools/call", { name, arguments: args }, limitMs);
  }

  /** The value of a call that must succeed. */
  async value(name: string, args: Json = {}, limitMs?: number): Promise<Json> {
    const result = await this.call(name, args, limitMs);
    if (result.isError) throw new Error(`${name} failed: ${result.content[0].text.slice(0, 300)}`);
    return result.structuredContent;
  }

  async stop(): Promise<void> {
    this.child.stdin.end();
    const timer = setTimeout(() => this.child.kill("SIGKILL"), 5000);
    await this.exited;
    clearTimeout(timer);
  }

  #receive(line: string): void {
    let message;
    try {
      message = JSON.parse(line);
    } catch {
      this.noise.push(line);
      return;
    }
    if (message.error) this.errors.push(message.error);
    if (message.method) return;
    if (this.#waiting.has(message.id)) this.#waiting.get(message.id)!(message);
    else if (!this.#cancelled.delete(message.id)) this.strays.push(message.id);
  }
}
