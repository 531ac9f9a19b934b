// Reads files straight through `readTable`, into plain rows.
import { join } from "node:path";
import { formatOf } from "../../../src/formats/tables/formats.ts";
import { readTable } from "../../../src/formats/tables/mod.ts";
import { valueAt } from "../../../src/formats/tables/table.ts";

export const pathOf = (name) => join(import.meta.dirname, "files", name);
export const saved = (name) => Deno.readFileSync(pathOf(name));

export function sourceOf(paths, options = {}) {
  const files = paths.map((path) => {
    return { path, shown: path.split(/[\\/]/).at(-1), bytes: Deno.statSync(path).size, format: formatOf(path) };
  });
  return { shown: files[0].shown, files, options, pattern: files.length > 1 };
}

/** The table, with its `rows`, how often the sink was started, and all that it doubts or notes as one text each. */
export async function readSource(source, columns?) {
  let rows = [], starts = 0;
  const table = await readTable(source, {
    start: () => void ([rows, starts] = [[], starts + 1]),
    add({ length, vectors }) {
      for (let row = 0; row < length; row++) rows.push(vectors.map((vector) => valueAt(vector, row)));
    },
  }, { columns });
  const doubts = [...table.columns.flatMap(({ doubt }) => doubt ?? []), ...table.rowDoubts];
  const noted = table.notes.map(({ text }) => text).join("\n");
  return { ...table, rows, starts, doubts, doubted: doubts.map(({ reason }) => reason).join("\n"), noted };
}

/** `files` gives each name its text or bytes. Several are read as a pattern. */
export async function read(files, options = {}, columns?) {
  const folder = Deno.makeTempDirSync({ prefix: "holdall-tables-" });
  try {
    const paths = Object.entries(files).map(([name, content]) => {
      Deno.writeFileSync(join(folder, name), typeof content === "string" ? new TextEncoder().encode(content) : content);
      return join(folder, name);
    });
    return await readSource(sourceOf(paths, options), columns);
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}

export const csv = (text, options?, columns?) => read({ "t.csv": text }, options, columns);
