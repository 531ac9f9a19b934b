import type { Cell } from "../core/cell.ts";
import type { Channel } from "../core/channel.ts";
import type { Events } from "../core/events.ts";
import type { Sandbox } from "../core/host.ts";
import type { Logins, Policy } from "../core/policy.ts";
import { grantFor } from "./grant.ts";
import { childProcesses, type Connect, workersInHost } from "./links.ts";
import { isScoped } from "./permissions.ts";
import { Pool } from "./pool.ts";
import type { Process } from "./process.ts";
import { entryUrl, FROM_SOURCE, ownFolder } from "./self.ts";
import type { WorkerSpec } from "./start_worker.ts";

/** A pool for each cell that has been used, and the events that pass between their processes. */
export class Cells implements Sandbox {
  /** Read once, since the host later gives up permissions of its own accord. */
  #isScoped = isScoped();
  #connect: (spec: WorkerSpec) => Connect = this.#isScoped ? workersInHost : childProcesses();
  #pools = new Map<Cell, Pool>();

  constructor(private policy: Policy, private events: Events, private logins: Logins = {}) {
    events.onEmit = (event, data) => this.#forward(event, data);
  }

  invoke(cell: Cell, name: string, args: unknown[], channel: Channel, alone?: boolean): Promise<unknown> {
    return this.#poolOf(cell).invoke(name, args, channel, alone);
  }

  start(cell: Cell): void {
    this.#poolOf(cell).start();
  }

  /** A process keeps its grant for life, so later calls get new ones. */
  changePolicy(policy: Policy): void {
    if (JSON.stringify(policy) === JSON.stringify(this.policy)) return;
    this.policy = policy;
    const before = this.#pools;
    this.#pools = new Map();
    for (const [cell, pool] of before) {
      if (cell.plugins && pool.processes.size) this.#poolOf(cell).start();
      pool.drain();
    }
  }

  async close(cells: Iterable<Cell> = this.#pools.keys()): Promise<void> {
    await Promise.all([...cells].map((cell) => this.#poolOf(cell).close()));
  }

  #poolOf(cell: Cell): Pool {
    return this.#pools.getOrInsertComputed(cell, () => {
      const { name, graceMs = 0, plugins = [] } = cell;
      const chunks = FROM_SOURCE ? undefined : { folder: ownFolder(), list: entryUrl("chunks") };
      const grant = grantFor(cell.needs, this.policy);
      return new Pool({
        cell,
        connect: this.#connect({ name, entry: entryUrl("worker"), chunks, grant, graceMs, plugins }),
        boot: { policy: this.policy, logins: cell.needs.databases ? this.logins : undefined },
        retireAtMb: plugins.length || this.#isScoped ? Infinity : grant.memoryMb / 2,
        onGrowing: () => this.#pools.forEach((pool) => pool.shed()),
        onEvent: (from, event, data) => {
          this.#forward(event, data, from);
          this.events.deliver(event, data);
        },
      });
    });
  }

  #forward(event: string, data: unknown, from?: Process): void {
    for (const { processes } of this.#pools.values()) {
      for (const to of processes) if (to !== from && to.wanted.has(event)) to.send({ type: "event", event, data });
    }
  }
}
