import { dirname, join } from "node:path";
import { BUNDLE_ARGUMENTS } from "../../src/sandbox/self.ts";

export const PROJECT = dirname(dirname(import.meta.dirname!));
export const BUNDLE = join(PROJECT, "dist", "bundle");
/** The command that runs the built bundle. */
export const BUNDLED = [Deno.execPath(), ...BUNDLE_ARGUMENTS, join(BUNDLE, "main.js")];

/** Runs a program to its end, and throws with its output if it fails. */
export async function exec(command: string[], options: Deno.CommandOptions = {}): Promise<string> {
  const { success, stdout, stderr } = await new Deno.Command(command[0], { args: command.slice(1), ...options })
    .output();
  const [out, errors] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes));
  if (!success) throw new Error(`${command.join(" ")} failed:\n${out}${errors}`);
  return out;
}
