// Judges references, renames and prompts on real code. BENCH_SEED picks the symbols, and BENCH_CORPORA the packages.
import assert from "node:assert/strict";
import { join } from "node:path";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { Server } from "../../lib/bare_client.ts";
import { CORPORA, layCorpora } from "../code/corpus.ts";
import { applyEdits, type Edit } from "../code/edits.ts";
import { type Candidate, Oracle } from "../code/oracle.ts";
import type { Bench, Figure } from "../harness.ts";

const SEED = Number(Deno.env.get("BENCH_SEED") ?? 1);
const PATIENCE_MS = 300_000;
const BUDGETS = [150, 400, 1000, 4000];

async function scoreReferences(server: Server, oracle: Oracle, sample: Candidate[]): Promise<Record<string, number>> {
  let right = 0, given = 0, wanted = 0;
  const used = sample.values().map((one) => ({ ...one, truth: oracle.users(one) })).filter(({ truth }) => truth.size);
  for (const { id, file, truth } of used.take(60)) {
    const { references } = await server.value("refactor_refs", { symbol: id, limit: 10_000 }, PATIENCE_MS);
    const files = new Set<string>(references.map((one: { file: string }) => one.file)).difference(new Set([file]));
    right += files.intersection(truth).size;
    given += files.size;
    wanted += truth.size;
  }
  return given ? { precision: right / given, recall: right / wanted } : {};
}

/** Applies all the renames with their guesses, and counts the errors that the compiler did not find before. */
async function errorsFromRenames(server: Server, oracle: Oracle, folder: string, sample: Candidate[]): Promise<number> {
  const all = new Map<string, Edit>(), placeOf = ({ file, line, column }: Edit) => `${file}:${line}:${column}`;
  for (const [index, { id }] of sample.entries()) {
    const args = { symbol: id, newName: `renamed${index}`, limit: 10_000 };
    const { edits, guesses, conflicts } = await server.value("refactor_rename_impact", args, PATIENCE_MS);
    if (conflicts.length) console.error(`${id}: ${conflicts[0].message}`);
    // Two methods of one family have the same edits, and the later name wins.
    for (const edit of [...edits, ...guesses]) all.set(placeOf(edit), edit);
  }
  assert.ok(all.size >= sample.length);
  const edits = [...all.values()].sort((a, b) => a.line - b.line || a.column - b.column);
  const before = oracle.errorsWith(new Map()), added = oracle.errorsWith(applyEdits(folder, edits)).difference(before);
  if (added.size) console.error([...added].join("\n"));
  return added.size;
}

async function promptsOverBudget(server: Server, sample: Candidate[]): Promise<number> {
  let over = 0;
  for (const { id } of sample) {
    for (const maxTokens of BUDGETS) {
      const reply = await server.value("prompt_build", { symbol: id, maxTokens }, PATIENCE_MS);
      if (countTokens(JSON.stringify(reply)) > maxTokens) over++;
    }
  }
  return over;
}

export default async function ({ holdall, scratch }: Bench): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const name of Deno.env.get("BENCH_CORPORA")?.split(",") ?? Object.keys(CORPORA)) {
    const folder = join(await layCorpora(scratch, [name]), name),
      oracle = new Oracle(folder),
      all = oracle.candidates(SEED);
    const server = await Server.start([holdall, "--root", folder, "--data-dir", join(scratch, "data")]);
    for (const [group, atLeast] of [["symbols", 0.98], ["methods", 0.9]] as const) {
      const scores = await scoreReferences(server, oracle, all.filter((one) => one.group === group));
      for (const [score, value] of Object.entries(scores)) {
        figures.push({
          name: `${name}: ${score} for ${group}`,
          unit: "%",
          holdall: value * 100,
          target: { atLeast: atLeast * 100 },
        });
      }
    }
    if (name === "rxjs") {
      const count = (what: string, holdall: number) =>
        figures.push({ name: `rxjs: ${what}`, unit: "", holdall, target: { atMost: 0 } });
      count("prompts over budget, of 800", await promptsOverBudget(server, all.slice(0, 200)));
      count("type errors added by 30 renames", await errorsFromRenames(server, oracle, folder, all.slice(0, 30)));
    }
    await server.stop();
  }
  return figures;
}
