import type { Line } from "../core/call.ts";
import { framesOf, fromFailure, isToolError, toFailure } from "../core/errors.ts";
import { Events } from "../core/events.ts";
import { Instances, moduleContext, type Target } from "../core/instances.ts";
import { LineSplitter } from "../core/lines.ts";
import { flushLog, log, logUnhandled, setLogLevel } from "../core/log.ts";
import type { Catalog } from "../core/order.ts";
import type { Policy } from "../core/policy.ts";
import { tempLimit } from "../core/temp_limit.ts";
import { type FromCell, residentMb, type Settled, type ToCell, writeMessage } from "./messages.ts";
import { createPaths } from "./paths.ts";

/** The plug-in that a cell was started for. */
export interface Guest {
  find: Catalog;
  describe(instances: Instances | undefined, policy: Policy): Promise<unknown>;
  /** Also checks a tool's arguments and result, which the host leaves to a plug-in's cell. */
  invoke(instances: Instances, target: Target, input: unknown, line: Line): Promise<unknown>;
}

/** A shorter call cannot have grown the process by much, and measuring would slow it. */
const LONG_CALL_MS = 20;
const scope = self as unknown as Pick<Worker, "postMessage" | "onmessage">;

/** A cell's Worker: runs what the host asks for, with only the cell's grant. */
export function runCellWorker(place: "child" | "host", builtIns: Catalog, guest?: Promise<Guest>): void {
  const send = (message: FromCell) => (place === "child" ? writeMessage : post)(JSON.stringify(message));
  const events = new Events();
  events.onEmit = (event, data) => send({ type: "event", event, data });
  events.onListen = (event) => send({ type: "listen", event });
  const asked = new Map<number, (answer: Settled) => void>();
  let instances: Instances, policy: Policy, abort: AbortController, lastAsk = 0;

  function lineFor(id: number): Line {
    abort = new AbortController();
    return {
      signal: abort.signal,
      progress: (progress) => send({ type: "progress", id, progress }),
      log: (level, data) => send({ type: "log", id, level, data }),
      pace: (slow) => send({ type: "pace", id, slow }),
      ask: (question, request) =>
        new Promise((resolve, reject) => {
          asked.set(++lastAsk, ({ value, failure }) => failure ? reject(fromFailure(failure)) : resolve(value));
          send({ type: "ask", id, ask: lastAsk, question, request });
        }),
    };
  }

  async function settle(id: number, work: (line: Line) => Promise<unknown>): Promise<void> {
    const started = performance.now();
    const finish = (settled: Settled) => {
      const memoryMb = performance.now() - started > LONG_CALL_MS ? residentMb() : undefined;
      send({ type: "settled", id, memoryMb, ...settled });
    };
    try {
      finish({ value: await work(lineFor(id)) });
    } catch (error) {
      if (!isToolError(error)) log("debug", { stack: framesOf(error) });
      finish({ failure: toFailure(error) });
    }
  }

  async function close(): Promise<void> {
    await instances?.close();
    await flushLog();
    post("closed");
  }

  function receive(message: ToCell): unknown {
    switch (message.type) {
      case "boot": {
        policy = message.policy;
        const catalog: Catalog = async (name) => await (await guest)?.find(name) ?? builtIns(name);
        instances = new Instances(catalog, moduleContext(policy, createPaths(policy), events));
        return setLogLevel(policy.logLevel);
      }
      case "invoke":
        return settle(message.id, async (line) => {
          const { target, input } = message;
          return guest ? (await guest).invoke(instances, target, input, line) : instances.invoke(target, input, line);
        });
      case "describe":
        return settle(message.id, async () => (await guest!).describe(message.start ? instances : undefined, policy));
      case "abort":
        return abort.abort(fromFailure(message.failure));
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
