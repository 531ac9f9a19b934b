// Makes a soak run's calls, brings the faults, and judges each reply.
import assert from "node:assert/strict";
import { descendants } from "../lib/processes.ts";
import { ENDLESS_SLEEP, type Postgres, usesDatabase } from "./database_jobs.ts";
import type { FrontEnd } from "./front_ends.ts";
import type { Job, Maker } from "./job.ts";
import { ENDLESS_QUERY } from "./sql_jobs.ts";

export interface Pace {
  seed: number;
  /** How many calls are under way at once. */
  callers: number;
  /** One call in this many is endless, one is cancelled, and one has a cell killed. A multiple of 4. */
  faultEvery: number;
  /** PostgreSQL crashes and restarts once in this many calls. */
  restartEvery: number;
}

export type Tally = Callers["tally"];

const MAX_EXAMPLES = 40;

export class Callers {
  readonly tally = {
    right: 0,
    cancelled: 0,
    timedOut: 0,
    kills: 0,
    lostToKills: 0,
    restarts: 0,
    lostToRestarts: 0,
    overtaken: 0,
    wrong: 0,
    /** The first wrong replies, with their calls. */
    examples: [] as string[],
  };
  #made = 0;
  #databaseUpAt = -Infinity;
  #random: () => number;
  #deck: Maker[1][];

  constructor(private pace: Pace, private servers: FrontEnd[], private postgres: Postgres, private makers: Maker[]) {
    this.#random = seeded(pace.seed);
    this.#deck = makers.flatMap(([weight, make]) => Array(weight).fill(make));
  }

  async callUpTo(calls: number): Promise<void> {
    await Promise.all(Array.from({ length: this.pace.callers }, async () => {
      while (this.#made < calls) {
        const n = ++this.#made, job = this.#jobAt(n);
        if (n % this.pace.restartEvery === this.pace.restartEvery >> 1) await this.#restartDatabase();
        await this.#call(n, job).catch(({ message }) => {
          const example = `${n} ${job.tool} ${JSON.stringify(job.args)}: ${message}`;
          if (this.tally.wrong++ < MAX_EXAMPLES) this.tally.examples.push(example.replace(/\s+/g, " ").slice(0, 700));
        });
      }
    }));
  }

  #pick<T>(items: T[]): T {
    return items[Math.floor(this.#random() * items.length)];
  }

  /** The first calls are one of each kind, so that a short run leaves none out. */
  #jobAt(n: number): Job {
    if (n % this.pace.faultEvery === 0) return this.#pick([ENDLESS_QUERY, ENDLESS_SLEEP]);
    return (this.makers[n - 1]?.[1] ?? this.#pick(this.#deck))(n);
  }

  async #call(n: number, job: Job): Promise<void> {
    const { tally, pace: { faultEvery } } = this, server = this.#pick(this.servers), stop = new AbortController();
    const fault = n > this.makers.length ? n % faultEvery / faultEvery : undefined;
    // An endless query takes a core, so most are cancelled and every twentieth runs to its deadline.
    if (fault === 0.25 || (fault === 0 && n % (faultEvery * 20) > 0)) {
      setTimeout(() => stop.abort(), this.#random() * (fault === 0 ? 200 : 3));
    }
    const started = performance.now();
    const sending = this.#pick(server.ways)(job.tool, job.args, stop.signal);
    if (fault === 0.5) this.#kill(this.#pick(descendants(server.pid)));

    const result = await sending.catch((error) => stop.signal.aborted ? undefined : Promise.reject(error));
    if (stop.signal.aborted && !result) return void tally.cancelled++;
    const { text } = result.content[0], value = JSON.parse(text), code = result.isError ? value.code : undefined;
    // A kill costs one call at most: the one that ran, or one handed to the cell before the host heard of its death.
    if (code === "internal_error" && text.includes("SIGKILL") && tally.lostToKills < tally.kills) {
      return void tally.lostToKills++;
    }
    if (code === "busy" && job.wasOvertaken?.()) return void tally.overtaken++;
    if (code === "upstream_error" && usesDatabase(job) && this.#databaseUpAt > started) {
      return void tally.lostToRestarts++;
    }
    assert.ok(code === job.fails, `it gave ${text}`);
    job.check?.(value, result.content);
    tally[code === "timeout" ? "timedOut" : "right"]++;
  }

  #kill(pid: number | undefined): void {
    try {
      if (!pid) return;
      Deno.kill(pid, "SIGKILL");
      this.tally.kills++;
    } catch {
      // It has just ended by itself.
    }
  }

  async #restartDatabase(): Promise<void> {
    if (this.#databaseUpAt === Infinity) return;
    this.#databaseUpAt = Infinity;
    await this.postgres.stop();
    await this.postgres.start();
    this.#databaseUpAt = performance.now();
    this.tally.restarts++;
  }
}

/** The Park–Miller generator. */
function seeded(seed: number): () => number {
  let state = seed % 2147483646 + 1;
  return () => (state = state * 48271 % 2147483647) / 2147483647;
}
