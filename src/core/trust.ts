// The hosts that the user trusts. Only `holdall trust` writes the list: no cell is granted its file.
import { join } from "node:path";
import type { Policy } from "./policy.ts";

/** It is JSON with no extension, which no tool writes even where an option makes the data folder writable. */
export function trustFile({ dataDir }: Policy): string {
  return join(dataDir, "trusted-hosts");
}

/** Read anew each time, so that a running server honours a change. A list that cannot be read trusts nobody. */
export function trustedHosts(policy: Policy): string[] {
  try {
    return JSON.parse(Deno.readTextFileSync(trustFile(policy))).map(String);
  } catch {
    return [];
  }
}

/** What the user must type, in any folder, for this very server to trust the host. */
export function trustCommand({ command, dataDir }: Policy, host: string): string {
  return [...command, "trust", host, "--data-dir", dataDir].map(shellWord).join(" ");
}

/** A host's name may hold `$` or a backtick, and comes from the model. */
function shellWord(word: string): string {
  if (Deno.build.os === "windows") return /^[\w.:=\\/-]+$/.test(word) ? word : `'${word.replaceAll("'", "''")}'`;
  return /^[\w.:=/@+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
