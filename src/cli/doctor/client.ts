// As much of an MCP client as doctor needs: it starts Holdall with next to no environment, as desktop clients do.
import type { Failure } from "../../core/errors.ts";
import { LineSplitter } from "../../core/lines.ts";
import type { ToolResult } from "../../core/result.ts";
import { readEnv } from "../../sandbox/permissions.ts";
import { selfCommand } from "../../sandbox/self.ts";

/** No proxy variable is among them, so no request leaves the machine. */
const PASSED = [
  "HOME",
  "USERPROFILE",
  "LOCALAPPDATA",
  "SystemRoot",
  "TEMP",
  "TMP",
  "TMPDIR",
  "DENO_DIR",
  "XDG_CACHE_HOME",
];
const PATIENCE_MS = 90_000;

type Reply = { result?: ToolResult; error?: { message: string } };

export class Server {
  /** Resolves once the process has ended, to an error that quotes its last words. */
  readonly ended: Promise<Error>;
  #child: Deno.ChildProcess;
  #stdin: WritableStreamDefaultWriter<Uint8Array>;
  #waiting = new Map<number, (reply: Reply) => void>();
  #lastId = 0;

  constructor(options: string[], cwd: string, env: Record<string, string> = {}) {
    const [program, ...args] = selfCommand();
    const passed = PASSED.map((name) => [name, readEnv(name)]).filter(([, value]) => value);
    this.#child = new Deno.Command(program, {
      args: [...args, ...options],
      cwd,
      env: { ...Object.fromEntries(passed), DENO_NO_UPDATE_CHECK: "1", NO_COLOR: "1", ...env },
      clearEnv: true,
      stdin: "piped",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
    this.#stdin = this.#child.stdin.getWriter();
    this.ended = Promise.all([this.#child.status, new Response(this.#child.stderr).text(), this.#listen()]).then(
      ([{ code }, stderr]) => new Error(`the server exited with code ${code}: ${stderr.trim().slice(0, 400)}`),
      (error) => new Error(`the server wrote something other than MCP: ${error.message}`),
    );
  }

  async greet(): Promise<this> {
    const clientInfo = { name: "holdall-doctor", version: "1" };
    await this.#request("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
    this.#send({ method: "notifications/initialized" });
    return this;
  }

  async call(name: string, args: object = {}): Promise<{ value?: object; failure?: Failure }> {
    const { isError, content, structuredContent } = await this.#request("tools/call", { name, arguments: args });
    return isError ? { failure: JSON.parse(content[0].text as string) } : { value: structuredContent };
  }

  /** The value of a call that must succeed. */
  async value<Value = Record<string, unknown>>(name: string, args?: object): Promise<Value> {
    const { value, failure } = await this.call(name, args);
    if (failure) throw new Error(`${name} failed with ${failure.code}: ${failure.message}`);
    return value as Value;
  }

  /** Its cells follow it out. */
  async stop(): Promise<void> {
    this.#stdin.close().catch(() => {});
    const timer = setTimeout(() => this.kill("SIGKILL"), 5000);
    await this.ended;
    clearTimeout(timer);
  }

  kill(signal: Deno.Signal): void {
    try {
      this.#child.kill(signal);
    } catch {
      // It has already exited.
    }
  }

  async #request(method: string, params: object): Promise<ToolResult> {
    const { promise, resolve } = Promise.withResolvers<Reply>();
    const timer = setTimeout(resolve, PATIENCE_MS, { error: { message: `no reply in ${PATIENCE_MS / 1000} s` } });
    this.#waiting.set(++this.#lastId, resolve);
    this.#send({ id: this.#lastId, method, params });
    const { result, error } = await Promise.race([promise, this.ended.then((error): Reply => ({ error }))]);
    clearTimeout(timer);
    if (error) throw new Error(error.message);
    return result!;
  }

  #send(message: object): void {
    // A failed write means that the server has gone, which `ended` reports.
    this.#stdin.write(new TextEncoder().encode(JSON.stringify({ jsonrpc: "2.0", ...message }) + "\n")).catch(() => {});
  }

  async #listen(): Promise<void> {
    const line = (bytes: Uint8Array) => {
      const message = JSON.parse(new TextDecoder().decode(bytes));
      if (!message.method) this.#waiting.get(message.id)?.(message);
    };
    const splitter = new LineSplitter(Infinity, { line, overflow() {} });
    for await (const chunk of this.#child.stdout) splitter.push(chunk);
  }
}
