import { StartupError } from "../../core/errors.ts";
import { type Policy, sumNeeds } from "../../core/policy.ts";
import { trustFile } from "../../core/trust.ts";
import { BUILT_IN_NAMES, listedNames, loadBuiltIns } from "../../modules/mod.ts";
import { parseDatabases } from "../../sandbox/databases.ts";
import { grantFor } from "../../sandbox/grant.ts";
import { readablePlaces } from "../../sandbox/paths.ts";
import { absolutePath } from "../../sandbox/places.ts";
import { ownFolder } from "../../sandbox/self.ts";
import { type Options, variableOf } from "../options.ts";

/** `~` in a path expands from these. */
const HOME_VARIABLES = ["HOME", "USERPROFILE"];

/** Deno's permission flags for what the options grant, and no more. */
export async function scopedFlags(
  policy: Policy,
  { modules = ["all"], plugin = [], database }: Options,
): Promise<string[]> {
  const cells = (await loadBuiltIns(listedNames(BUILT_IN_NAMES, policy))).flatMap(({ cells = [] }) => cells);
  const needs = sumNeeds(cells.map(({ needs }) => needs));
  const grant = grantFor({ ...needs, read: true, net: modules.some((list) => /\b(web|all)\b/i.test(list)) }, policy);
  // A path through a link must be readable as typed too, or Holdall could not resolve it. Workers load from ownFolder.
  const typed = readablePlaces(policy).map(({ typed }) => typed);
  const certificates = parseDatabases(database).flatMap(({ address }) => address.sslrootcert ?? []);
  const read = [
    ...grant.read,
    ...typed,
    ownFolder(),
    trustFile(policy),
    ...[...plugin, ...certificates].map(absolutePath),
  ];
  return [
    ...scoped("read", read),
    ...scoped("write", grant.write),
    ...scoped("env", [...HOME_VARIABLES, ...grant.env, ...database ? [variableOf("database")] : []]),
    // Holdall checks web hosts itself. A list of them would also have to name each resolver, proxy and resolved address.
    ...grant.net === true ? ["--allow-net"] : scoped("net", grant.net),
  ];
}

/** A flag with an empty list would grant everything. */
function scoped(kind: string, names: string[]): string[] {
  // Deno would split it, and grant each half.
  const split = names.find((name) => name.includes(","));
  if (split) throw new StartupError(`Deno's flags cannot name "${split}", which has a comma. Leave --deno out`);
  return names.length ? [`--allow-${kind}=${[...new Set(names)].join(",")}`] : [];
}
