import type { Events } from "../core/events.ts";
import type { Needs } from "../core/module.ts";
import type { Policy } from "../core/policy.ts";
import type { Cell } from "./cell.ts";
import { grantFor } from "./grant.ts";
import { childProcesses, workersInHost } from "./links.ts";
import { isScoped } from "./permissions.ts";
import { Pool } from "./pool.ts";
import { entryUrl, FROM_SOURCE, ownFolder } from "./self.ts";

/** All of a host's pools, and the events that pass between their cells. */
export class Cells {
  /** Read once, since the host later gives up permissions of its own accord. */
  readonly inHost = isScoped();
  #pools: Pool[] = [];

  constructor(private policy: Policy, private events: Events) {
    events.onEmit = (event, data) => this.#forward(event, data);
  }

  /** With `plugins`, the URLs of a plug-in's dependencies and then its own, the pool is that plug-in's one cell. */
  pool(needs: Needs, plugins: string[] = []): Pool {
    const chunks = FROM_SOURCE ? undefined : { folder: ownFolder(), list: entryUrl("chunks") };
    const spec = { entry: entryUrl("worker"), chunks, grant: grantFor(needs, this.policy), plugins };
    const pool = new Pool({
      connect: this.inHost ? workersInHost(spec) : childProcesses(spec),
      policy: this.policy,
      resident: plugins.length > 0,
      retireAtMb: plugins.length || this.inHost ? Infinity : spec.grant.memoryMb / 2,
      // Only the SQL modules use the cache.
      runsSqlite: Boolean(needs.cache),
      onGrowing: () => this.#pools.forEach((pool) => pool.shed()),
      onEvent: (from, event, data) => {
        this.#forward(event, data, from);
        this.events.deliver(event, data);
      },
    });
    this.#pools.push(pool);
    return pool;
  }

  async close(): Promise<void> {
    await Promise.all(this.#pools.map((pool) => pool.close()));
  }

  #forward(event: string, data: unknown, from?: Cell): void {
    for (const { cells } of this.#pools) {
      for (const cell of cells) if (cell !== from && cell.wanted.has(event)) cell.send({ type: "event", event, data });
    }
  }
}
