import { StartupError } from "../core/errors.ts";
import { trustedHosts, trustFile } from "../core/trust.ts";
import { parseHost } from "../modules/documents/web/guard/rules.ts";
import { createPolicy } from "../sandbox/policy.ts";
import type { CommandLine } from "./options.ts";

export function run({ operands, options }: CommandLine): number {
  const policy = createPolicy(options);
  const before = trustedHosts(policy);
  if (!operands.length) {
    if (options.remove) throw new StartupError("Name the host: holdall trust HOST --remove");
    if (before.length) console.log(before.join("\n"));
    else console.error("No host is trusted. Add one with: holdall trust HOST");
    return 0;
  }
  const named = operands.map(spelling);
  const missing = options.remove && named.find((host) => !before.includes(host));
  if (missing) {
    console.error(`${missing} is not in the list. "holdall trust" shows it`);
    return 1;
  }
  const after = options.remove ? before.filter((host) => !named.includes(host)) : [...new Set([...before, ...named])];
  const draft = `${trustFile(policy)}.${Deno.pid}`;
  Deno.mkdirSync(policy.dataDir, { recursive: true, mode: 0o700 });
  Deno.writeTextFileSync(draft, JSON.stringify(after.sort(), null, 2) + "\n", { mode: 0o600 });
  Deno.renameSync(draft, trustFile(policy));
  console.log(`${options.remove ? "No longer trusted" : "Trusted"}: ${named.join(", ")}`);
  return 0;
}

function spelling(text: string): string {
  const { host, port } = parseHost(text, "trust");
  return (host.includes(":") ? `[${host}]` : host) + (port ? `:${port}` : "");
}
