import { isDeeperThan, MAX_JSON_DEPTH, MAX_MESSAGE_BYTES, MAX_MESSAGE_DEPTH } from "../../core/json.ts";
import { Refusal, tooMany } from "./refusal.ts";

/** A body is held several times over while its call runs, so large ones take turns. */
const MAX_HELD_BYTES = 2 * MAX_MESSAGE_BYTES;
const SMALL_BYTES = 64 * 1024;
/** It drops a BOM, and refuses broken UTF-8 that would otherwise change an argument in silence. */
const decoder = new TextDecoder("utf-8", { fatal: true });

export class NotJson extends Refusal {
  constructor() {
    super(400, "The body must be JSON, in UTF-8");
  }
}

/** Reads requests' JSON, within the limits for one body and for all at once. */
export class Bodies {
  #held = 0;

  async read(request: Request, info: Deno.ServeHandlerInfo): Promise<unknown> {
    let size = 0, held = 0;
    const admit = (more: number) => {
      size += more;
      if (size > MAX_MESSAGE_BYTES) throw new Refusal(413, `The body is over ${MAX_MESSAGE_BYTES >> 20} MB`);
      if (size <= SMALL_BYTES) return;
      if (this.#held - held + size > MAX_HELD_BYTES) throw tooMany("Other large requests are being served", 1);
      if (!held) info.completed.catch(() => {}).then(() => this.#held -= held);
      this.#held += size - held;
      held = size;
    };
    return parse(
      await readBytes(request, admit).catch((error) => {
        throw error instanceof Refusal
          ? error
          : new Refusal(400, "The body was cut off, and nothing ran. Send it again");
      }),
    );
  }
}

function parse(bytes: Uint8Array): unknown {
  let value;
  try {
    value = JSON.parse(decoder.decode(bytes));
  } catch {
    throw new NotJson();
  }
  if (!isDeeperThan(value, MAX_MESSAGE_DEPTH)) return value;
  throw new Refusal(400, `The body is nested more than ${MAX_JSON_DEPTH} deep`);
}

/** `admit` hears of bytes before they are kept: of all at once where the request states its length. */
async function readBytes(request: Request, admit: (size: number) => void): Promise<Uint8Array> {
  const stated = request.headers.get("content-length");
  if (stated !== null && !request.headers.has("transfer-encoding")) {
    admit(Number(stated));
    return await request.bytes();
  }
  const chunks = [];
  for await (const chunk of request.body ?? []) {
    admit(chunk.length);
    chunks.push(chunk);
  }
  return await new Blob(chunks).bytes();
}
