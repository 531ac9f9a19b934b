// Calls to the tools for documents, code, memory and utilities.
import assert from "node:assert/strict";
import { join } from "node:path";
import { pdf, text } from "../lib/pdf_files.ts";
import { changingFile, giving, type Job, type Workload, write } from "./job.ts";

const PAGES = 30;

/** `site` answers with the path that it was asked for. */
export function documentJobs(root: string, site: string): Workload {
  const pages = Array.from({ length: PAGES }, (_, at) => text(60, 300, `The valve is called v${at + 1}x.`));
  Deno.writeFileSync(join(root, "manual.pdf"), pdf(pages));
  write(root, "broken.pdf", "%PDF-1.4\nand nothing more");
  const noteAt = changingFile(root, "note.html", 200, (version) => `<title>Note</title><p>Version ${version}.</p>`);
  const read = (args: object, check: Job["check"]) => ({ tool: "document_read", args, check });
  const pageOf = (n: number) => 1 + n % PAGES, path = "manual.pdf";
  return {
    makers: [
      [25, (n) => giving("webpage_extract", { url: `${site}/${n}` }, "text", `/${n}`)],
      [50, (n) => giving("text_chunk", { text: `Call ${n}.` }, "chunks", [`Call ${n}.`])],
      [
        20,
        (n) =>
          read(
            { path, pages: `${pageOf(n)}` },
            ({ text }) => assert.deepEqual(text.match(/v\d+x/g), [`v${pageOf(n)}x`]),
          ),
      ],
      [15, (n) => read({ path, find: `v${pageOf(n)}x` }, ({ matches }) => assert.equal(matches[0].page, pageOf(n)))],
      [3, () => ({ tool: "document_read", args: { path: "broken.pdf" }, fails: "unsupported" })],
      [10, (n) => {
        const least = noteAt(n);
        return read({ path: "note.html" }, ({ text }) => assert.ok(Number(/\d+/.exec(text)) >= least, text));
      }],
    ],
  };
}

export function codeJobs(root: string): Workload {
  write(root, "a.ts", "export function twice(n: number) { return n * 2; }\n");
  write(root, "b.ts", 'import { twice } from "./a.ts";\nexport function four() { return twice(2); }\n');
  write(root, "b.test.ts", 'import { four } from "./b.ts";\nfour();\n');
  const changing = (path: string, textOf: (version: number) => string) => {
    const versionAt = changingFile(root, path, 2000, textOf);
    return (n: number): Job => {
      const least = versionAt(n);
      return {
        tool: "code_outline",
        args: { path },
        check: ({ outline }) => assert.ok(Number(/step(\d+)/.exec(outline)?.[1]) >= least, `${least}: ${outline}`),
      };
    };
  };
  return {
    makers: [
      [4, () => giving("refactor_refs", { symbol: "twice" }, "count", 2)],
      [4, () => giving("code_impact", { files: ["a.ts:1"] }, "tests", ["b.test.ts"])],
      [2, changing("c.ts", (version) => `export function step${version}() {}\n`)],
      [2, changing("d.py", (version) => `def step${version}():\n    pass\n`)],
    ],
  };
}

export function memoryJobs(): Workload {
  const saves: number[] = [];
  const search = (n: number): Job => {
    if (!saves.length) return giving("recall_get", { key: "none" }, "found", false);
    const saved = saves[n % saves.length];
    return {
      tool: "beacon_search",
      args: { query: `parcel ${saved}`, maxResults: 1 },
      check: ({ results }) => assert.equal(results[0].key, `k${saved}`),
    };
  };
  return {
    makers: [
      [80, (n) => ({ tool: "recall_save", args: { key: `k${n}`, value: `parcel ${n}` }, check: () => saves.push(n) })],
      [10, search],
    ],
    async checkNothingLost(ask) {
      for (const n of saves) {
        assert.deepEqual(await ask("recall_get", { key: `k${n}` }), { found: true, value: `parcel ${n}` });
      }
    },
  };
}

export function utilityJobs(): Workload {
  const day = (n: number) => new Date(Date.UTC(2000, 0, 1 + n)).toISOString().slice(0, 10);
  return {
    makers: [
      [100, (n) => giving("calculate", { expression: `${n} * 10^20 + 1` }, "result", `${BigInt(n) * 10n ** 20n + 1n}`)],
      [70, (n) => giving("date_calc", { op: "add_days", date: day(0), days: n }, "result", day(n))],
    ],
  };
}
