import type { Channel } from "../core/channel.ts";
import { CellFailed, fromFailure, OutOfMemory, toFailure, ToolError } from "../core/errors.ts";
import { log } from "../core/log.ts";
import { type Connect, type Link, MAX_REPLY_BYTES } from "./links.ts";
import { type Boot, type FromCell, OUT_OF_DISK, OUT_OF_MEMORY, type ToCell } from "./messages.ts";

export interface ProcessOwner {
  event(from: Process, event: string, data: unknown): void;
  growing(): void;
  exit(ended: Process): void;
}

const CLOSE_MS = 1000;

/** The host's handle on one process of a cell, which runs one function at a time. */
export class Process {
  /** The events that it listens for. */
  readonly wanted = new Set<string>();
  alive = true;
  /** Set when a stopped call's thread may be running still. */
  runaway = false;
  /** Its size after its last long call. */
  memoryMb = 0;
  /** The uncaught error that ended it. */
  crash?: string;
  #link: Link;
  #lastId = 0;
  #running?: { id: number; channel: Channel; args: unknown[]; graceMs: number } & PromiseWithResolvers<unknown>;
  #exited = Promise.withResolvers<void>();

  constructor(connect: Connect, boot: Boot, private owner: ProcessOwner) {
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
        this.#running?.reject(this.#causeOfExit(reason, code));
        this.#exited.resolve();
        owner.exit(this);
      },
    });
    this.send({ type: "boot", ...boot });
  }

  get isUnused(): boolean {
    return !this.#lastId;
  }

  send(message: ToCell): void {
    this.#link.send(JSON.stringify(message));
  }

  /** On an abort the function gets `graceMs` to end, and is then killed. This settles only once it has stopped. */
  async invoke(name: string, args: unknown[], channel: Channel, graceMs = 0): Promise<unknown> {
    const { signal } = channel;
    signal.throwIfAborted();
    const running = this.#running = { id: ++this.#lastId, channel, args, graceMs, ...Promise.withResolvers() };
    let timer, killing: Promise<boolean> | undefined;
    const kill = () => void (killing = this.#link.kill());
    const stop = () => {
      if (!graceMs) return kill();
      this.send({ type: "abort", failure: toFailure(signal.reason) });
      timer = setTimeout(kill, graceMs);
    };
    signal.addEventListener("abort", stop);
    try {
      const wrapped = args.map((value) => typeof value === "function" ? { callback: true as const } : { value });
      this.send({ type: "invoke", id: running.id, name, args: wrapped });
      return await running.promise;
    } catch (error) {
      throw killing ? signal.reason : error;
    } finally {
      signal.removeEventListener("abort", stop);
      clearTimeout(timer);
      this.#running = undefined;
      if (killing) this.runaway = !await killing;
    }
  }

  /** Lets its service close, and kills it if that takes too long. A running function gets its grace. */
  async close(limitMs = CLOSE_MS): Promise<void> {
    this.alive = false;
    this.send({ type: "close" });
    const timer = setTimeout(() => this.#link.kill(), this.#running?.graceMs ?? limitMs);
    await this.#exited.promise;
    clearTimeout(timer);
  }

  #causeOfExit(reason: string, code?: number): ToolError {
    if (code === OUT_OF_MEMORY) return new OutOfMemory();
    if (code !== OUT_OF_DISK) return new CellFailed(this.crash ?? `its process ${reason}`, this.crash !== undefined);
    return new ToolError("too_large", "The call was stopped at its limit of temporary files", {
      hint: "Check that each join has its ON, or sort fewer rows",
    });
  }

  #receive(message: FromCell): void {
    if (message.type === "event") return this.owner.event(this, message.event, message.data);
    if (message.type === "listen") return void this.wanted.add(message.event);
    if (message.type === "growing") return this.owner.growing();
    if (message.type === "crashed") return void (this.crash = message.message);
    if (!this.#running || message.id !== this.#running.id) return;
    const { channel, args, resolve, reject } = this.#running;
    switch (message.type) {
      case "settled":
        this.memoryMb = message.memoryMb ?? this.memoryMb;
        return message.failure ? reject(fromFailure(message.failure)) : resolve(message.value);
      case "progress":
        return channel.progress(message.progress);
      case "log":
        return channel.log(message.level, message.data);
      case "pace":
        return channel.pace(message.slow);
      case "ask":
        return this.#answer(message.ask, () => channel.ask(message.question, message.request));
      case "callback":
        return this.#answer(message.ask, () => (args[message.at] as (...args: unknown[]) => unknown)(...message.args));
    }
  }

  #answer(ask: number, work: () => unknown): void {
    Promise.try(work).then((value) => ({ value }), (error) => ({ failure: toFailure(error) }))
      .then((settled) => this.send({ type: "answer", ask, ...settled }));
  }
}
