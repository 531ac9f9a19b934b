// deno task docs: writes docs/tools.md from the registry. With --check it fails if that page is stale.
import { join } from "node:path";
import type { Module } from "../src/core/module.ts";
import { sumNeeds } from "../src/core/policy.ts";
import type { ToolEntry } from "../src/core/registry.ts";
import type { JsonSchema } from "../src/core/schema.ts";
import { BUILT_IN_NAMES, DEFAULT_NAMES } from "../src/modules/mod.ts";
import { createPolicy } from "../src/sandbox/policy.ts";
import { startHost } from "../src/start.ts";
import { PROJECT } from "./lib/project.ts";

const PAGE = join(PROJECT, "docs", "tools.md");
const EFFECTS = { read: "Changes nothing", write: "Adds or updates", destroy: "May overwrite or delete" };

function typeOf(schema: JsonSchema): string {
  if (schema.enum) return schema.enum.map((value) => `\`${value}\``).join(", ");
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(" or ");
  if (schema.properties) {
    const field = (name: string) => schema.required?.includes(name) ? name : `${name}?`;
    return `\`{${Object.keys(schema.properties).map(field).join(", ")}}\``;
  }
  if (schema.type === "array") return `array of ${typeOf(schema.items!)}`;
  const bounds = [["from", schema.minimum], ["to", schema.maximum]].filter(([, bound]) => bound !== undefined);
  return [schema.type ?? "any JSON", ...bounds.flat()].join(" ");
}

function toolSection({ tool, listing: { name, description, inputSchema } }: ToolEntry): string {
  const rows = Object.entries(inputSchema.properties ?? {}).map(([argument, schema]) => {
    const fallback = schema.default === undefined ? "" : `\`${JSON.stringify(schema.default)}\``;
    const cells = [
      `\`${argument}\``,
      typeOf(schema),
      inputSchema.required?.includes(argument) ? "required" : fallback,
      schema.description ?? "",
    ];
    return `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |\n`;
  });
  const table = rows.length
    ? `\n| Argument | Type | Default | Meaning |\n| --- | --- | --- | --- |\n${rows.join("")}`
    : "";
  return `### ${name}\n\n${description} (${EFFECTS[tool.effect]}.)\n${table}`;
}

function moduleSection(module: Module, tools: ToolEntry[]): string {
  const needs = sumNeeds((module.cells ?? []).map(({ needs }) => needs));
  const needed = Object.entries(needs).map(([need, how]) =>
    how === true ? need : `${need} (${[how].flat().join(", ")})`
  );
  const off = DEFAULT_NAMES.includes(module.name) ? "" : " Off by default: add it with `--modules`.";
  const resources = (module.resources ?? []).map(({ uri, description }) => ` Resource \`${uri}\`: ${description}.`);
  const head = `## ${module.name}\n\nNeeds: ${needed.join(", ") || "nothing"}.${off}${resources.join("")}\n`;
  return [head, ...tools.map(toolSection)].join("\n");
}

const policy = createPolicy({
  root: [PROJECT],
  writable: [PROJECT],
  database: ["any=postgres://user@localhost"],
  writableDatabase: ["any"],
});
const host = await startHost({ policy, builtIn: BUILT_IN_NAMES });
const tools = [...host.registry.tools.values()];
const text = [
  "# Tools\n\n`deno task docs` writes this page from the registry. [Using Holdall](usage.md) has the rules that all tools share.\n",
  ...host.registry.modules.map((module) => moduleSection(module, tools.filter(({ owner }) => owner === module))),
].join("\n");
await host.close();

if (!Deno.args.includes("--check")) Deno.writeTextFileSync(PAGE, text);
else if (Deno.readTextFileSync(PAGE) !== text) {
  console.error("docs/tools.md is stale: run `deno task docs`");
  Deno.exit(1);
}
