export interface HttpServer {
  /** Of the `/mcp` route. */
  url: string;
  pid: number;
  stderr(): string;
  /** Sends SIGTERM, and gives the exit code. */
  stop(): Promise<number>;
}

/** Starts a command that serves HTTP, and waits until it says where. */
export async function startHttpServer(
  [program, ...args]: string[],
  options: { cwd?: string; env: Record<string, string> },
): Promise<HttpServer> {
  const pipes = { stdin: "null", stdout: "null", stderr: "piped" } as const;
  const child = new Deno.Command(program, { args, ...options, ...pipes, clearEnv: true }).spawn();
  const found = Promise.withResolvers<string>();
  let stderr = "", url: string | undefined, stopping: Promise<number> | undefined;

  async function follow(): Promise<number> {
    for await (const text of child.stderr.pipeThrough(new TextDecoderStream())) {
      stderr += text;
      url ??= /^Serving MCP at (\S+)\n/m.exec(stderr)?.[1];
      if (url) found.resolve(url);
    }
    found.reject(new Error(`The server did not start:\n${stderr}`));
    return (await child.status).code;
  }

  const exited = follow();
  return {
    url: await found.promise,
    pid: child.pid,
    stderr: () => stderr,
    stop: () => stopping ??= Promise.try(() => child.kill("SIGTERM")).then(() => exited, () => exited),
  };
}
