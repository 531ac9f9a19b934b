import { State } from "../core/call.ts";
import { messageOf, StartupError, toFailure } from "../core/errors.ts";
import type { Host } from "../core/host.ts";
import type { ToolEntry } from "../core/registry.ts";
import { type Block, failureOf } from "../core/result.ts";
import { absolutePath } from "../sandbox/places.ts";
import type { CommandLine } from "./options.ts";
import { printable } from "./printable.ts";
import { ProgressBar } from "./progress_bar.ts";
import { knownTools, stopSignal, withStartup } from "./startup.ts";

export function run({ operands: [name, ...pairs], options }: CommandLine): Promise<number> {
  if (!name) throw new StartupError("Name a tool: holdall call TOOL [name=value]…. `holdall tools` lists them");
  const out = options.out && absolutePath(options.out);
  return withStartup({ logLevel: "warn", ...options }, async (startup) => {
    const owner = knownTools(startup)?.find(({ tool }) => tool.name === name);
    startup.startCell(owner?.cell);
    const host = await startup.load(owner && [owner.module]);
    const entry = findTool(host, name);
    const args = Object.fromEntries(pairs.map((pair) => readPair(pair, entry)));
    const abort = new AbortController();
    stopSignal().then(() => abort.abort());
    const bar = new ProgressBar();
    const caller = { signal: abort.signal, session: new State(), progress: bar.show.bind(bar) };
    const result = await host.callTool(entry, args, caller);
    bar.clear();

    const failure = failureOf(result);
    const value = result.structuredContent ?? { content: result.content };
    if (options.json || !Deno.stdout.isTerminal()) console.log(JSON.stringify(failure ?? value));
    else if (failure) console.error(printable(`${failure.code}: ${failure.message}\n${failure.hint ?? ""}`.trim()));
    // Its tables of character widths take a fifth of a quick call to load.
    else console.log((await import("./display.ts")).display(value));
    if (failure) return 1;
    const image = result.content.find(({ type }) => type === "image");
    if (out) return saveImage(image, out);
    if (image && Deno.stdout.isTerminal()) console.error("The result has an image. Add --out FILE to save it.");
    return 0;
  }, out ? "write" : undefined);
}

function saveImage(image: Block | undefined, path: string): number {
  try {
    if (!image) throw new Error("the result has no image");
    Deno.writeFileSync(path, Uint8Array.fromBase64(image.data as string));
    return 0;
  } catch (error) {
    console.error(`holdall: Cannot save ${path}: ${messageOf(error)}`);
    return 1;
  }
}

function findTool(host: Host, name: string): ToolEntry {
  try {
    return host.findTool(name);
  } catch (error) {
    const { message, hint } = toFailure(error);
    throw new StartupError(`${message}. ${hint}`);
  }
}

/** The call path parses what the schema types. An argument of any type is JSON where it reads as JSON. */
function readPair(pair: string, { listing }: ToolEntry): [string, unknown] {
  const at = pair.indexOf("=");
  if (at < 1) throw new StartupError(`Arguments are written name=value, not "${pair}"`);
  const [name, text] = [pair.slice(0, at), pair.slice(at + 1)];
  const schema = listing.inputSchema.properties?.[name];
  if (!schema || schema.type || schema.anyOf) return [name, text];
  try {
    const value = JSON.parse(text);
    // A number that would not be written back the same, such as a long id, stays text.
    return [name, typeof value === "number" && String(value) !== text ? text : value];
  } catch {
    return [name, text];
  }
}
