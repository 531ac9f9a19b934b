import type { Line } from "../core/call.ts";
import { fromFailure, OutOfMemory, toFailure, ToolError } from "../core/errors.ts";
import type { Target } from "../core/instances.ts";
import { log } from "../core/log.ts";
import type { Policy } from "../core/policy.ts";
import { type Connect, type Link, MAX_REPLY_BYTES } from "./links.ts";
import { type FromCell, OUT_OF_DISK, OUT_OF_MEMORY, type ToCell } from "./messages.ts";

export type Request = { type: "invoke"; target: Target; input: unknown } | { type: "describe"; start: boolean };

export interface CellOwner {
  event(from: Cell, event: string, data: unknown): void;
  growing(): void;
  exit(cell: Cell): void;
}

const CLOSE_MS = 1000;

/** The host's handle on one cell, which runs one request at a time. */
export class Cell {
  /** The events that its modules listen for. */
  readonly wanted = new Set<string>();
  alive = true;
  /** Set when a stopped call's thread may be running still. */
  runaway = false;
  /** Its size after its last long call. */
  memoryMb = 0;
  #link: Link;
  #lastId = 0;
  #running?: { id: number; line: Line } & PromiseWithResolvers<unknown>;
  #crash?: string;
  #exited = Promise.withResolvers<void>();

  constructor(connect: Connect, policy: Policy, private owner: CellOwner) {
    this.#link = connect({
      message: (text) => {
        try {
          this.#receive(JSON.parse(text));
        } catch {
          // A module may print a line that starts with the mark, as a JSON text sequence does.
          log("warn", { cell: "An unreadable message was dropped" });
        }
      },
      overflow: () =>
        this.#running?.reject(
          new ToolError("too_large", `The result is over ${MAX_REPLY_BYTES >> 20} MB`, { hint: "Ask for less" }),
        ),
      exit: (reason, code) => {
        this.alive = false;
        this.#running?.reject(
          code === OUT_OF_MEMORY
            ? new OutOfMemory()
            : code === OUT_OF_DISK
            ? new ToolError("too_large", "The call was stopped at its limit of temporary files", {
              hint: "Check that each join has its ON, or sort fewer rows",
            })
            : new ToolError("internal_error", `The module failed: ${this.#crash ?? `its process ended (${reason})`}`),
        );
        this.#exited.resolve();
        owner.exit(this);
      },
    });
    this.send({ type: "boot", policy });
  }

  send(message: ToCell): void {
    this.#link.send(JSON.stringify(message));
  }

  /** On an abort the handler gets `graceMs` to end, and is then killed. This settles only once it has stopped. */
  async request(request: Request, line: Line, graceMs: number): Promise<unknown> {
    const { signal } = line;
    signal.throwIfAborted();
    const running = this.#running = { id: ++this.#lastId, line, ...Promise.withResolvers() };
    let timer, killing: Promise<boolean> | undefined;
    const kill = () => void (killing = this.#link.kill());
    const stop = () => {
      if (!graceMs) return kill();
      this.send({ type: "abort", failure: toFailure(signal.reason) });
      timer = setTimeout(kill, graceMs);
    };
    signal.addEventListener("abort", stop);
    try {
      this.send({ ...request, id: running.id });
      const value = await running.promise;
      // A handler that was told to stop may return what it has so far, which must not pass for the whole.
      if (graceMs) signal.throwIfAborted();
      return value;
    } catch (error) {
      throw signal.aborted ? signal.reason : error;
    } finally {
      signal.removeEventListener("abort", stop);
      clearTimeout(timer);
      this.#running = undefined;
      if (killing) this.runaway = !await killing;
    }
  }

  /** Lets its modules close, and kills it if they take too long or a call is running. */
  async close(): Promise<void> {
    this.alive = false;
    this.send({ type: "close" });
    const timer = setTimeout(() => this.#link.kill(), this.#running ? 0 : CLOSE_MS);
    await this.#exited.promise;
    clearTimeout(timer);
  }

  #receive(message: FromCell): void {
    if (message.type === "event") return this.owner.event(this, message.event, message.data);
    if (message.type === "listen") return void this.wanted.add(message.event);
    if (message.type === "growing") return this.owner.growing();
    if (message.type === "crashed") return void (this.#crash = message.message);
    if (!this.#running || message.id !== this.#running.id) return;
    const { line, resolve, reject } = this.#running;
    switch (message.type) {
      case "settled":
        this.memoryMb = message.memoryMb ?? this.memoryMb;
        return message.failure ? reject(fromFailure(message.failure)) : resolve(message.value);
      case "progress":
        return line.progress(message.progress);
      case "log":
        return line.log(message.level, message.data);
      case "pace":
        return line.pace(message.slow);
      case "ask":
        line.ask(message.question, message.request)
          .then((value) => ({ value }), (error) => ({ failure: toFailure(error) }))
          .then((settled) => this.send({ type: "answer", ask: message.ask, ...settled }));
    }
  }
}
