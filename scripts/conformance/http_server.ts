import { spawn } from "node:child_process";
import { once } from "node:events";

export interface HttpServer {
  /** Of the `/mcp` route. */
  url: string;
  pid: number;
  stderr(): string;
  /** Sends SIGTERM, and gives the exit code. */
  stop(): Promise<number | null>;
}

/** Starts a command that serves HTTP, and waits until it says where. */
export async function startHttpServer(
  [program, ...args]: string[],
  options: { cwd?: string; env: Record<string, string> },
): Promise<HttpServer> {
  const child = spawn(program, args, { ...options, stdio: ["ignore", "ignore", "pipe"] });
  const closed = once(child, "close");
  const found = Promise.withResolvers<string>();
  let stderr = "", url: string | undefined;
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    stderr += text;
    url ??= /^Serving MCP at (\S+)\n/m.exec(stderr)?.[1];
    if (url) found.resolve(url);
  });
  closed.then(() => found.reject(new Error(`The server did not start:\n${stderr}`)), found.reject);
  return {
    url: await found.promise,
    pid: child.pid!,
    stderr: () => stderr,
    async stop() {
      child.kill("SIGTERM");
      return (await closed)[0];
    },
  };
}
