// Writes a table's file on a second core, while the first reads on. This file is also that thread's own code.
import { messageOf } from "../../../../core/errors.ts";
import type { Batch, Column } from "../../../../formats/tables/table.ts";
import { release } from "./bytes.ts";
import { type Layout, TableFile } from "./table_file.ts";

const NAME = "table-file";
/** Enough batches to keep reading while the thread starts. */
const MAX_QUEUED = 24;

type Request = { layout: Layout } | { columns: Column[] } | { batch: Batch } | { keepIndex: boolean } | "close";
type Reply = { value?: unknown; fault?: string };

/** A thread loads its code from the disk, and a cell that runs from source may not read that. */
export function canUseThread(): boolean {
  const isGranted = Deno.permissions.querySync({ name: "read", path: new URL(import.meta.url) }).state === "granted";
  return isGranted && navigator.hardwareConcurrency > 1;
}

/** As a `TableFile`. A fault shows some batches late, and at the latest in `finish`. */
export class TableFileThread {
  #worker = new Worker(import.meta.url, { type: "module", name: NAME });
  #waiting: ((reply: Reply) => void)[] = [];
  #replies: Promise<Reply>[] = [];
  #crash = Promise.withResolvers<Reply>();

  constructor(layout: Layout) {
    this.#worker.onmessage = ({ data }) => this.#waiting.shift()!(data);
    this.#worker.onerror = (event) => (event.preventDefault(), this.#crash.resolve({ fault: event.message }));
    this.#post({ layout });
  }

  start(columns: Column[]): void {
    this.#post({ columns });
  }

  async add(batch: Batch): Promise<void> {
    this.#post({ batch }, [...new Set(arraysOf(batch).map(({ buffer }) => buffer))]);
    await this.#catchUp(MAX_QUEUED);
  }

  async finish(keepIndex: boolean): Promise<boolean> {
    this.#post({ keepIndex });
    return await this.#catchUp(0) === true;
  }

  async close(): Promise<void> {
    this.#post("close");
    await Promise.race([this.#replies.at(-1), this.#crash.promise]);
    this.#worker.terminate();
  }

  #post(request: Request, moved: ArrayBufferLike[] = []): void {
    this.#replies.push(new Promise((resolve) => this.#waiting.push(resolve)));
    this.#worker.postMessage(request, moved as ArrayBuffer[]);
  }

  async #catchUp(behind: number): Promise<unknown> {
    let reply: Reply = {};
    while (this.#replies.length > behind) {
      reply = await Promise.race([this.#replies.shift()!, this.#crash.promise]);
      if (reply.fault) throw new Error(reply.fault);
    }
    return reply.value;
  }
}

function arraysOf({ vectors }: Batch): (Float64Array | Int32Array)[] {
  return vectors.map((vector) => vector instanceof Float64Array ? vector : vector.codes);
}

if (self.name === NAME) {
  const scope = self as unknown as Worker;
  let file: TableFile;
  const serve = (request: Request) => {
    if (request === "close") return file.close();
    if ("layout" in request) return void (file = new TableFile(request.layout));
    if ("columns" in request) return file.start(request.columns);
    if ("keepIndex" in request) return file.finish(request.keepIndex);
    file.add(request.batch);
    arraysOf(request.batch).forEach(release);
  };
  scope.onmessage = ({ data }) => {
    try {
      scope.postMessage({ value: serve(data) });
    } catch (error) {
      scope.postMessage({ fault: messageOf(error) });
    }
  };
}
