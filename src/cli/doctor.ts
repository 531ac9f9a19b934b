import { messageOf, StartupError } from "../core/errors.ts";
import { VERSION } from "../core/version.ts";
import { BUILT_IN_NAMES } from "../modules/mod.ts";
import { isScoped } from "../sandbox/permissions.ts";
import { FROM_SOURCE, ownFolder } from "../sandbox/self.ts";
import { BOUNDARY_CHECKS } from "./doctor/boundary_checks.ts";
import { Finding } from "./doctor/check.ts";
import { damagedFiles } from "./doctor/checksums.ts";
import { checkDatabases } from "./doctor/database_checks.ts";
import { type Check, Lab } from "./doctor/lab.ts";
import { moduleCheck } from "./doctor/module_checks.ts";
import { setupChecks } from "./doctor/setup_checks.ts";
import type { CommandLine, Options } from "./options.ts";

interface Part {
  /** What to do when one of its checks fails. */
  remedy: string;
  checks: [name: string, check: Check][];
}

const REINSTALL = "Install Holdall again";

const partsFor = (options: Options): Record<string, Part> => ({
  files: {
    remedy: `${REINSTALL}. If a virus scanner removed the file, let it pass Holdall's folder first`,
    checks: [["every bundled file is as it was built", checkFiles]],
  },
  modules: {
    remedy: `${REINSTALL}. If it still fails, report this output, and leave the module out with --modules meanwhile`,
    checks: BUILT_IN_NAMES.map((name) => [name, moduleCheck(name)]),
  },
  boundaries: {
    remedy:
      `Do not give this copy to an agent. ${REINSTALL}, with the Deno version that it comes with. If it still fails, report this output`,
    checks: Object.entries(BOUNDARY_CHECKS),
  },
  setup: { remedy: `${REINSTALL}. If it still fails, report this output`, checks: setupChecks(options) },
});

export async function run({ operands, options }: CommandLine): Promise<number> {
  const parts = partsFor(options), names = [...Object.keys(parts), "databases"];
  const unknown = operands.find((name) => !names.includes(name));
  if (unknown) throw new StartupError(`doctor has no part "${unknown}". The parts are: ${names.join(", ")}`);
  if (operands.includes("databases") && !options.database?.length) {
    throw new StartupError("doctor has no database to check. Name one with --database NAME=URL");
  }
  if (isScoped()) {
    throw new StartupError('doctor starts servers, which scoped flags forbid. Start it with "deno run -A"');
  }
  console.log(`Holdall ${VERSION} on Deno ${Deno.version.deno}, ${Deno.build.target}`);
  console.log("The checks use a scratch folder and loopback, and only open the paths and databases that you name.");

  await using lab = openLab();
  let failed = 0;
  const isWanted = (name: string) => !operands.length || operands.includes(name);
  for (const name of Object.keys(parts).filter(isWanted)) {
    console.log(`\n${name}`);
    failed += await runPart(parts[name], lab);
  }
  if (options.database?.length && isWanted("databases")) {
    console.log("\ndatabases");
    failed += await checkDatabases(options);
  }
  console.log(failed ? `\n${failed} ${failed > 1 ? "checks" : "check"} failed.` : "\nAll is well.");
  return failed ? 1 : 0;
}

/** Returns how many checks failed. */
async function runPart({ checks, remedy }: Part, lab: Lab): Promise<number> {
  let failed = 0;
  for (const [name, check] of checks) {
    try {
      const skipped = await check(lab);
      console.log(skipped ? `  skip  ${name}: ${skipped}` : `  ok    ${name}`);
    } catch (error) {
      failed++;
      console.log(`  FAIL  ${name}: ${messageOf(error)}`);
      console.log(`        ${error instanceof Finding ? error.remedy : remedy}.`);
    }
    await lab.stopServers();
  }
  return failed;
}

function openLab(): Lab {
  try {
    return new Lab();
  } catch (error) {
    const hint = "Set TMPDIR (TEMP on Windows) to a folder that you can write to";
    throw new StartupError(`doctor cannot make its scratch folder: ${messageOf(error)}. ${hint}`);
  }
}

function checkFiles(): string | void {
  if (FROM_SOURCE) return "this copy runs from source";
  const damaged = damagedFiles(ownFolder());
  if (damaged.length) throw new Error(`in ${ownFolder()}, ${damaged.join(", ")}`);
}
