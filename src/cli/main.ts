import { VERSION } from "../core/version.ts";
import { readEnv } from "../sandbox/permissions.ts";
import { COMMANDS, exitAfter, runCommand } from "./commands.ts";
import { parseCommandLine } from "./options.ts";

export function main(args: string[]): Promise<never> {
  return exitAfter("holdall", async () => {
    const line = parseCommandLine(args, Object.keys(COMMANDS), readEnv);
    if (line.options.help) console.log((await import("./help.ts")).helpText());
    else if (line.options.version) console.log(`holdall ${VERSION}`);
    else return await runCommand(line);
  });
}
