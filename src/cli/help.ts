import { VERSION } from "../core/version.ts";
import { BUILT_IN_NAMES, DEFAULT_NAMES } from "../modules/mod.ts";
import { COMMANDS, SERVE } from "./commands.ts";
import { OPTIONS } from "./options.ts";

const row = (left: string, right: string) => `  ${left.padEnd(36)}${right}`;

export function helpText(): string {
  const options = Object.entries(OPTIONS).map(([name, { value = "", repeats, command, help }]) =>
    row(`--${name} ${value}${repeats ? "…" : ""}`, command ? `${command}: ${help}` : help)
  );
  return [
    `Holdall ${VERSION}: SQL, the web, memory, code and exact utilities for an AI agent, over MCP`,
    "",
    "Commands:",
    ...[SERVE, ...Object.values(COMMANDS)].map(({ usage, help }) => row(`holdall ${usage}`, help)),
    "",
    "Options (… may repeat; each that takes a value is also the variable HOLDALL_<NAME>):",
    ...options,
    "",
    `Modules (* off by default): ${
      BUILT_IN_NAMES.map((name) => DEFAULT_NAMES.includes(name) ? name : name + "*").join(", ")
    }`,
  ].join("\n");
}
