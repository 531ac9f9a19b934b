import { StartupError } from "../core/errors.ts";
import { flushLog } from "../core/log.ts";
import { VERSION } from "../core/version.ts";
import { readEnv } from "../sandbox/permissions.ts";
import { COMMANDS, SERVE } from "./commands.ts";
import { parseCommandLine } from "./options.ts";

const BAD_USAGE = 2;

export async function main(args: string[]): Promise<never> {
  let code = 0;
  try {
    const line = parseCommandLine(args, Object.keys(COMMANDS), readEnv);
    if (line.options.help) console.log((await import("./help.ts")).helpText());
    else if (line.options.version) console.log(`holdall ${VERSION}`);
    else code = await (await (line.command ? COMMANDS[line.command] : SERVE).load()).run(line);
  } catch (error) {
    if (!(error instanceof StartupError)) throw error;
    console.error(`holdall: ${error.message}`);
    code = BAD_USAGE;
  }
  await flushLog();
  Deno.exit(code);
}
