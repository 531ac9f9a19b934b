// The host keeps what a cell made of each file, since a cell lasts only a minute.
import type { Call } from "../../../core/call.ts";
import { invalid } from "../../../core/errors.ts";
import { quote } from "../../../core/json.ts";
import type { Document, Reading } from "../../../formats/documents/document.ts";
import { documentCache, explainMemory } from "../cache.ts";
import { fileReader } from "../cells.ts";
import type { Opened } from "./service.ts";

interface Request extends Partial<Pick<Reading, "mode" | "encoding">> {
  path: string;
}

const newCache = () => documentCache<Opened>();

export async function openFile({ path, mode = "main", encoding }: Request, call: Call): Promise<Document> {
  if (/^https?:\/\//i.test(path)) throw invalid(`${quote(path)} is a URL, not a path`, "Read it with webpage_extract");
  const cache = call.process.keep(newCache), key = JSON.stringify([path, mode, encoding]), known = cache.get(key);
  const reading = { mode, encoding: encoding || undefined, format: "markdown", strict: true } as const;
  const opened = await call.in(fileReader).open(path, reading, known?.hash).catch((error) => {
    cache.delete(key);
    throw explainMemory(error);
  }) ?? known!;
  cache.set(key, opened);
  return opened.document;
}
