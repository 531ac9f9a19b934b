import { resolve } from "node:path";
import { messageOf, StartupError } from "../core/errors.ts";
import { didYouMean } from "../core/near.ts";
import { isScoped, readEnv } from "../sandbox/permissions.ts";
import { homeFolder } from "../sandbox/places.ts";
import { type Client, CLIENTS } from "./config/clients.ts";
import { json } from "./config/json.ts";
import { launchFor, tryLaunch } from "./config/launch.ts";
import { mergeEntry, SERVER_NAME } from "./config/merge.ts";
import { notesOn, type SavedEntry } from "./config/notes.ts";
import { editFile } from "./config/settings_file.ts";
import { toml } from "./config/toml.ts";
import type { CommandLine } from "./options.ts";

const FORMATS = { json, toml };

/** Only the entry goes to stdout, so that it can be piped. */
export async function run({ operands, options }: CommandLine): Promise<number> {
  if (isScoped()) throw new StartupError('config cannot run under scoped flags. Start it with "deno run -A"');
  const [name, client] = findClient(operands);
  const file = fileOf(client);
  if (options.write && !file) {
    const reason = client.file ? "The home folder is unknown" : `${name} has no file that can be edited`;
    throw new StartupError(`${reason}. Leave --write out, and paste the entry into the client's settings`);
  }
  const launch = await launchFor(options);
  await tryLaunch(launch);
  const format = FORMATS[client.format];
  let merged = "";
  const edit = (text: string) => merged = mergeEntry(format, text, client.key, client.entry(launch));

  if (options.write) {
    if (!write(file!, edit, name)) return 1;
  } else {
    console.log(edit("").trimEnd());
    console.error(
      file ? `\nAdd this to ${file}, or run again with --write.` : `\nPaste this into ${name}'s MCP settings.`,
    );
  }
  const settings = format.parse(merged) as Record<string, Record<string, SavedEntry>>;
  for (const note of notesOn(launch, settings[client.key][SERVER_NAME])) console.error(note);
  return 0;
}

function findClient(operands: string[]): [string, Client] {
  const names = Object.keys(CLIENTS);
  const all = `The clients are: ${names.join(", ")}`;
  if (!operands.length) throw new StartupError(`Name a client: holdall config CLIENT. ${all}`);
  if (operands.length > 1) {
    const hint = "Repeat an option for each of its values, and quote a path that has spaces";
    throw new StartupError(`config takes one client, and was given "${operands.join('", "')}". ${hint}`);
  }
  const name = operands[0].toLowerCase().replace(/[ _]/g, "-");
  if (!names.includes(name)) throw new StartupError(`Unknown client "${operands[0]}". ${didYouMean(name, names, all)}`);
  return [name, CLIENTS[name]];
}

function fileOf({ file }: Client): string | undefined {
  const home = homeFolder();
  return file && home && resolve(file({ os: Deno.build.os, home, env: readEnv }));
}

function write(file: string, edit: (text: string) => string, client: string): boolean {
  try {
    const { changed, backup } = editFile(file, edit);
    console.log(changed ? `Wrote Holdall's entry to ${file}. Restart ${client} to use it.` : `${file} is up to date.`);
    if (backup) console.log(`The file as it was: ${backup}`);
    return true;
  } catch (error) {
    console.error(`holdall: ${file} was left as it is: ${messageOf(error)}`);
    console.error("Mend that and run again, or leave --write out and add the entry by hand.");
    return false;
  }
}
