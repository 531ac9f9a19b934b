// What the operator should know about an entry, beyond what they asked for.
import { sep } from "node:path";
import { OPTIONS, variableOf } from "../options.ts";
import type { Launch } from "./launch.ts";

/** An entry in a client's file, with what it kept from an earlier one. */
export interface SavedEntry {
  env?: Record<string, unknown>;
  environment?: Record<string, unknown>;
  enabled?: unknown;
  disabled?: unknown;
}

export function notesOn({ command, env }: Launch, saved: SavedEntry): string[] {
  const kept = optionsFromVariables(command, saved.environment ?? saved.env ?? {})
    .filter(({ variable }) => !env[variable]);
  const notes = kept.map(({ variable, flag }) =>
    `The entry still sets ${variable}, which acts as ${flag}. Remove it from the file if that is not meant.`
  );
  if (saved.enabled === false || saved.disabled === true) {
    notes.push("The entry is still turned off. Turn it on in the client.");
  }
  const flags = [...command, ...kept.map(({ flag }) => flag)];
  if (!flags.includes("--root") && !flags.includes("--db")) {
    notes.push("With no --root or --db, tools read only the project that the client has open, if any.");
  }
  if (command[0].includes(`${sep}_npx${sep}`)) {
    notes.push("This entry points into npx's cache, and stops working if that is cleared. Install Holdall to keep it.");
  }
  return notes;
}

/** A flag beats its variable, and scoped flags hide these variables altogether. */
function optionsFromVariables(command: string[], env: Record<string, unknown>): { variable: string; flag: string }[] {
  if (command.some((part) => part.startsWith("--allow-env="))) return [];
  return Object.entries(OPTIONS).flatMap(([name, option]) => {
    const flag = `--${name}`;
    const variable = [variableOf(name), option.also].find((variable) => variable && env[variable]);
    return variable && option.value && !option.command && !command.includes(flag) ? [{ variable, flag }] : [];
  });
}
