import { join } from "node:path";
import { messageOf } from "../core/errors.ts";
import { LineSplitter } from "../core/lines.ts";
import { logText } from "../core/log.ts";
import { NETWORK_VARIABLES } from "../core/network_variables.ts";
import { MARK } from "./messages.ts";
import { readEnv } from "./permissions.ts";
import { homeFolder } from "./places.ts";
import { selfCommand } from "./self.ts";
import { crashMessage, startWorker, type WorkerSpec } from "./start_worker.ts";

/** The host's end of a cell. */
export interface Link {
  send(text: string): void;
  /** Resolves to whether the work is certain to have stopped. */
  kill(): Promise<boolean>;
}

export interface LinkHandlers {
  message(text: string): void;
  overflow(): void;
  exit(reason: string, code?: number): void;
}

export type Connect = (handlers: LinkHandlers) => Link;

export const MAX_REPLY_BYTES = 64 * 1024 * 1024;
const BASE_VARIABLES = ["SystemRoot", "TEMP", "TMP", "TMPDIR", "TZ"];
/** Deno downloads a plug-in's imports by these. The plug-in itself may not read them. */
const DOWNLOAD_VARIABLES = [...NETWORK_VARIABLES, "NPM_CONFIG_REGISTRY", "JSR_URL"];
const READ_BYTES = 65_536;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Reads the environment now, so that the host can give up that permission before the first cell starts. */
export function childProcesses(): (spec: WorkerSpec) => Connect {
  const [program, ...args] = selfCommand();
  const variables = Deno.env.toObject();
  const fixed = { DENO_DIR: denoDir(), DENO_NO_UPDATE_CHECK: "1", NO_COLOR: "1" };
  const isNamed = (names: string[], variable: string) =>
    names.some((name) =>
      Deno.build.os === "windows" ? name.toLowerCase() === variable.toLowerCase() : name === variable
    );
  return (spec) => {
    const names = [...BASE_VARIABLES, ...spec.grant.env, ...spec.plugins.length ? DOWNLOAD_VARIABLES : []];
    const env = [...Object.entries(variables).filter(([name]) => isNamed(names, name)), ...Object.entries(fixed)];
    return connectTo(
      new Deno.Command(program, {
        args: [...args, "__cell", JSON.stringify({ ...spec, parent: Deno.pid })],
        env: Object.fromEntries(env.filter(([, value]) => value)) as Record<string, string>,
        clearEnv: true,
        stdin: "piped",
        stdout: "piped",
        stderr: "piped",
      }),
    );
  };
}

function connectTo(command: Deno.Command): Connect {
  return ({ message, overflow, exit }) => {
    let child: Deno.ChildProcess;
    try {
      child = command.spawn();
    } catch (error) {
      // A pool also starts cells from a timer, where a throw would end the host. So this is a cell that dies at once.
      setTimeout(() => exit(`could not start (${messageOf(error)})`));
      return { send() {}, kill: () => Promise.resolve(true) };
    }
    const stdin = child.stdin.getWriter();
    const sort = (text: string) => text[0] === MARK ? message(text.slice(1)) : text && logText(text);
    const reading = Promise.all([readLines(child.stdout, sort, overflow), readLines(child.stderr, sort, () => {})]);
    const exited = Promise.all([child.status, reading]).then(([{ code, signal }]) => {
      stdin.close().catch(() => {});
      exit(`ended (${signal ?? `exit code ${code}`})`, code);
      return true;
    });
    return {
      // A failed write means that the cell has died, which `exit` reports.
      send: (text) => void stdin.write(encoder.encode(text + "\n")).catch(() => {}),
      kill() {
        try {
          child.kill("SIGKILL");
        } catch {
          // It has already exited.
        }
        return exited;
      },
    };
  };
}

/** For scoped flags, which a child process would escape. */
export function workersInHost(spec: WorkerSpec): Connect {
  return ({ message, exit }) => {
    const worker = startWorker(spec, "host");
    const stop = (reason: string) => (worker.terminate(), exit(`ended (${reason})`));
    worker.onmessage = ({ data }) => {
      if (data === "closed") stop(data);
      else message(data);
    };
    worker.onerror = (event) => (message(crashMessage(event)), stop("an uncaught error"));
    return {
      send: (text) => worker.postMessage(text),
      // `terminate` stops JavaScript, but not a statement that SQLite is running.
      kill: () => (stop("stopped"), Promise.resolve(false)),
    };
  };
}

async function readLines(stream: ReadableStream<Uint8Array>, line: (text: string) => void, overflow: () => void) {
  const splitter = new LineSplitter(MAX_REPLY_BYTES, { line: (bytes) => line(decoder.decode(bytes)), overflow });
  // One buffer serves every read, where the default reader would allocate 64 KB for each.
  const reader = stream.getReader({ mode: "byob" });
  for (let buffer = new ArrayBuffer(READ_BYTES);;) {
    const { done, value } = await reader.read(new Uint8Array(buffer));
    if (done) break;
    splitter.push(value);
    buffer = value.buffer;
  }
  splitter.end();
}

/** A cell gets no home folder, from which Deno would work this out. */
function denoDir(): string | undefined {
  const home = homeFolder();
  const caches = Deno.build.os === "windows"
    ? readEnv("LOCALAPPDATA")
    : readEnv("XDG_CACHE_HOME") ?? (home && join(home, Deno.build.os === "darwin" ? "Library/Caches" : ".cache"));
  return readEnv("DENO_DIR") ?? (caches && join(caches, "deno"));
}
