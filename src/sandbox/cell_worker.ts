import type { Cell, Functions } from "../core/cell.ts";
import type { Channel } from "../core/channel.ts";
import { callContext, type ModuleContext, moduleContext } from "../core/context.ts";
import { framesOf, fromFailure, isToolError, toFailure, ToolError } from "../core/errors.ts";
import { Events } from "../core/events.ts";
import { LineSplitter } from "../core/lines.ts";
import { flushLog, log, logUnhandled, setLogLevel } from "../core/log.ts";
import { tempLimit } from "../core/temp_limit.ts";
import { type FromCell, residentMb, type Settled, type ToCell, writeMessage } from "./messages.ts";
import { createPaths } from "./paths.ts";

/** A shorter call cannot have grown the process by much, and measuring would slow it. */
const LONG_CALL_MS = 20;
const scope = self as unknown as Pick<Worker, "postMessage" | "onmessage">;

/** A cell's Worker: runs the functions that the host asks for, with only the cell's grant. */
export function runCellWorker(place: "child" | "host", load: Cell["load"]): void {
  const send = (message: FromCell) => (place === "child" ? writeMessage : post)(JSON.stringify(message));
  const events = new Events();
  events.onEmit = (event, data) => send({ type: "event", event, data });
  events.onListen = (event) => send({ type: "listen", event });
  const asked = new Map<number, (answer: Settled) => void>();
  let base: ModuleContext, service: Promise<Functions> | undefined, running: Promise<void> | undefined;
  let abort: AbortController | undefined, lastAsk = 0;

  function askHost(message: (ask: number) => FromCell): Promise<unknown> {
    return new Promise((resolve, reject) => {
      asked.set(++lastAsk, ({ value, failure }) => failure ? reject(fromFailure(failure)) : resolve(value));
      send(message(lastAsk));
    });
  }

  async function invoke({ id, name, args }: ToCell & { type: "invoke" }): Promise<void> {
    const started = performance.now();
    const finish = (settled: Settled) => {
      const memoryMb = performance.now() - started > LONG_CALL_MS ? residentMb() : undefined;
      send({ type: "settled", id, memoryMb, ...settled });
    };
    abort = new AbortController();
    const channel: Channel = {
      signal: abort.signal,
      progress: (progress) => send({ type: "progress", id, progress }),
      log: (level, data) => send({ type: "log", id, level, data }),
      pace: (slow) => send({ type: "pace", id, slow }),
      ask: (question, request) => askHost((ask) => ({ type: "ask", id, ask, question, request })),
    };
    const values = args.map(({ value, callback }, at) =>
      callback ? (...args: unknown[]) => askHost((ask) => ({ type: "callback", id, ask, at, args })) : value
    );
    try {
      finish({ value: await (await service!)[name](callContext(base, channel), ...values) });
    } catch (error) {
      if (!isToolError(error)) log("debug", { stack: framesOf(error) });
      finish({ failure: toFailure(error) });
    }
  }

  /** A function is running here only if the host has died, and the main thread then bounds the wait. */
  async function close(): Promise<void> {
    abort?.abort(new ToolError("cancelled", "The server has ended"));
    await running?.catch(() => {});
    await service?.then((functions) => functions.close?.()).catch(() => {});
    await flushLog();
    post("closed");
  }

  function receive(message: ToCell): unknown {
    switch (message.type) {
      case "boot":
        setLogLevel(message.policy.logLevel);
        base = moduleContext(message.policy, createPaths(message.policy), events);
        if (message.logins) base.logins = message.logins;
        service = load(base) as Promise<Functions>;
        // Each call reports a failure.
        return service.catch(() => {});
      case "invoke":
        return running = invoke(message).finally(() => abort = undefined);
      case "abort":
        return abort?.abort(fromFailure(message.failure));
      case "answer":
        asked.get(message.ask)?.(message);
        return asked.delete(message.ask);
      case "event":
        return events.deliver(message.event, message.data);
      case "close":
        return close();
    }
  }

  addEventListener("unhandledrejection", logUnhandled);
  if (place === "host") scope.onmessage = ({ data }) => receive(JSON.parse(data));
  else {
    const decoder = new TextDecoder();
    const line = (bytes: Uint8Array) => void receive(JSON.parse(decoder.decode(bytes)));
    new LineSplitter(Infinity, { line, overflow() {} }).readAll(Deno.stdin).finally(close);
  }
  // This also says that the Worker is ready.
  if (place === "child") scope.postMessage(tempLimit);
}

function post(text: string): void {
  scope.postMessage(text);
}
