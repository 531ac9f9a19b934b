// What whole jobs cost in calls and o200k tokens, through Holdall and through each peer that can do them. Holdall is
// called with its defaults. BENCH_TRANSCRIPT=1 prints every call and reply.
import type { Bench, Figure } from "../harness.ts";
import { type Cost, costOf, listTokens } from "../jobs/job.ts";
import { codeField, memoryField } from "../jobs/project.ts";
import { pdfField, webField } from "../jobs/reading.ts";
import { exportsField, postgresField, sqliteField } from "../jobs/sql.ts";

const FIELDS = {
  "SQLite": sqliteField,
  "PostgreSQL": postgresField,
  "data files": exportsField,
  "PDFs": pdfField,
  "the web": webField,
  "code": codeField,
  "memory": memoryField,
};

/** The best peer is the cheapest of those that gave the right answer. */
function compare(name: string, ours: Cost, others: [string, Cost][]): Figure {
  const label = ([who, { calls, failed, isRight }]: [string, Cost]) =>
    `${who} (${calls} ${calls > 1 ? "calls" : "call"}${failed ? `, ${failed} failed` : ""}${isRight ? "" : ", wrong"})`;
  const best = others.filter(([, cost]) => cost.isRight).sort(([, a], [, b]) => a.tokens - b.tokens).at(0);
  return {
    name: label([name, ours]),
    unit: "tokens",
    holdall: ours.tokens,
    peers: Object.fromEntries(others.map((other) => [label(other), other[1].tokens])),
    target: best && { peer: label(best), atMost: 0.5 },
  };
}

export default async function ({ holdall, scratch }: Bench): Promise<Figure[]> {
  const figures: Figure[] = [], lists: Figure[] = [], ours: Cost[] = [];
  for (const [subject, open] of Object.entries(FIELDS)) {
    await using cleanUp = new AsyncDisposableStack();
    const { servers, jobs } = await open({ holdall, scratch: Deno.makeTempDirSync({ dir: scratch }) }, cleanUp);
    const { Holdall, ...peers } = servers;
    for (const server of Object.values(servers)) cleanUp.defer(() => server.stop());
    const eachPeer = <T>(measure: (who: string) => Promise<T>) =>
      Promise.all(Object.keys(peers).map(async (who): Promise<[string, T]> => [who, await measure(who)]));
    for (const job of jobs) {
      ours.push(await costOf(job, "Holdall", Holdall));
      figures.push(compare(job.name, ours.at(-1)!, await eachPeer((who) => costOf(job, who, peers[who]))));
    }
    lists.push({
      name: `Whole tool list, set up for ${subject}`,
      unit: "tokens",
      holdall: await listTokens(Holdall),
      peers: Object.fromEntries(await eachPeer((who) => listTokens(peers[who]))),
    });
  }
  const none = (name: string, count: (cost: Cost) => number): Figure => ({
    name,
    unit: "",
    holdall: ours.reduce((sum, cost) => sum + count(cost), 0),
    target: { atMost: 0 },
  });
  return [
    ...figures,
    none("Failed calls", (one) => one.failed),
    none("Wrong answers", (one) => +!one.isRight),
    ...lists,
  ];
}
