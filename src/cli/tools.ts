import { sumNeeds } from "../core/policy.ts";
import { grantFor } from "../sandbox/grant.ts";
import type { CommandLine } from "./options.ts";
import { withStartup } from "./startup.ts";

export function run({ options }: CommandLine): Promise<number> {
  return withStartup(options, async (startup) => {
    const { registry } = await startup.load(), { policy } = startup.spec;
    for (const module of registry.modules) {
      const tools = [...registry.tools.values()].filter(({ owner }) => owner === module);
      if (!tools.length) continue;
      const { read, write, net, env } = grantFor(sumNeeds((module.cells ?? []).map(({ needs }) => needs)), policy);
      const list = (items: string[]) => items.join(", ") || "nothing";
      const hosts = policy.onlyHosts.length ? policy.onlyHosts : ["the network"];
      console.log([
        module.name,
        `  reads: ${list([...read, ...env.map((name) => `$${name}`)])}`,
        `  writes: ${list(write)}`,
        `  reaches: ${list(net === true ? hosts : net)}`,
        ...tools.map(({ listing }) => `    ${listing.name.padEnd(24)}${listing.description.split(/(?<=\.) /)[0]}`),
        "",
      ].join("\n"));
    }
    return 0;
  });
}
