// Checks a module that no compiler has seen, so that a slip stops start-up and does not go unnoticed.
import { StartupError } from "../core/errors.ts";
import { isRecord } from "../core/json.ts";
import { log } from "../core/log.ts";
import { didYouMean } from "../core/near.ts";
import type { Loose, Module } from "./module.ts";

/** A module's API is `ctx.<name>`, so its name must be none of these. */
export const CONTEXT_KEYS = [
  ...["policy", "paths", "ToolError", "content", "log", "on", "off", "emit", "resourceUpdated"],
  ...["signal", "progress", "slow", "sample", "elicit", "clientRoots"],
  ...["registerTool", "registerResource", "registerResourceTemplate"],
];
const SWITCHES = ["read", "write", "net", "state"];
/** What other frameworks call our fields. Ignoring one would drop a tool, or its validation. */
const MODULE_SLIPS = { tool: "tools", need: "needs", permissions: "needs", dependencies: "depends", deps: "depends" };
const TOOL_SLIPS = { inputSchema: "input", schema: "input", parameters: "input", handler: "run", execute: "run" };
const FIELDS = {
  module: ["name", "depends", "needs", "instructions", "tools", "resources", "prompts", "init", "close"],
  tools: ["name", "description", "effect", "input", "run", "when"],
  resources: ["uri", "name", "description", "mimeType", "read", "complete"],
  prompts: ["name", "description", "arguments", "get", "complete"],
};

/** A module may keep data of its own in a field, so one that is unknown does not stop start-up. */
export function warnOfUnknownFields(module: Module): void {
  for (const [list, known] of Object.entries(FIELDS)) {
    for (const item of list === "module" ? [module] : module[list as "tools"] ?? []) {
      for (const field of Object.keys(item).filter((field) => !known.includes(field))) {
        const advice = didYouMean(field, known, `The fields are: ${known.join(", ")}`);
        log("warn", {
          module: module.name,
          warning: `Holdall ignores the field "${field}" of "${item.name}". ${advice}`,
        });
      }
    }
  }
}

export function checkShape(module: Loose): asserts module is Module {
  if (!isRecord(module) || typeof module.name !== "string") {
    throw new StartupError("A module must be an object with a name, or a function that returns one");
  }
  const fault = moduleFault(module);
  if (fault) throw new StartupError(`In the module "${module.name}", ${fault}`);
}

function moduleFault(module: Loose): string | undefined {
  const { name, depends = [], needs = {} } = module;
  if (!/^[A-Za-z][\w.-]{0,59}$/.test(name)) return "the name must be a letter and up to 59 letters, digits, _, . or -";
  if (CONTEXT_KEYS.includes(name) || name in Object.prototype) {
    return `the name is taken by ctx.${name}. Choose another`;
  }
  if (!isTextList(depends)) return "depends must be a list of module names";
  return slip(module, MODULE_SLIPS) ?? needsFault(needs) ??
    notFunction(module, [], ["init", "close", "instructions"]) ??
    listFault(module, "tools", toolFault) ?? listFault(module, "resources", resourceFault) ??
    listFault(module, "prompts", promptFault);
}

function needsFault(needs: unknown): string | undefined {
  if (!isRecord(needs)) return "needs must be an object, such as {read: true}";
  for (const [key, value] of Object.entries(needs)) {
    if (value === undefined || key === "cache") continue;
    if (key === "memoryMb") {
      if (typeof value === "number" && value >= 200) continue;
      return "needs.memoryMb must be a number, 200 or more";
    }
    if (key === "env") {
      if (isTextList(value) && value.every((name) => /^\w+$/.test(name))) continue;
      return 'needs.env must be a list of variable names, such as ["API_TOKEN"]';
    }
    if (!SWITCHES.includes(key)) {
      const all = [...SWITCHES, "env", "memoryMb"];
      return `needs.${key} does not exist. ${didYouMean(key, all, `There are ${all.join(", ")}`)}`;
    }
    // A list of paths or hosts would read as a limit, and grant everything.
    if (typeof value !== "boolean") return `needs.${key} must be true or false. The operator's options set its reach`;
  }
}

function listFault(module: Loose, field: string, faultOf: (item: Loose) => string | undefined): string | undefined {
  const list = module[field] ?? [];
  if (!Array.isArray(list)) return `${field} must be a list`;
  for (const [at, item] of list.entries()) {
    const fault = isRecord(item) ? notText(item, ["name"]) ?? faultOf(item) : "it must be an object";
    if (fault) return `${field}[${at}]${typeof item?.name === "string" ? ` ("${item.name}")` : ""}: ${fault}`;
  }
}

function toolFault(tool: Loose): string | undefined {
  return slip(tool, TOOL_SLIPS) ?? hostFault(tool) ?? notFunction(tool, ["run"], ["when"]);
}

function resourceFault(resource: Loose): string | undefined {
  const fault = notText(resource, ["uri"], ["description", "mimeType"]);
  if (fault) return fault;
  if (!/^[A-Za-z][\w+.-]*:([^{}]|\{[^{}]+\})*$/.test(resource.uri)) {
    return "uri must be like notes://all or notes://{id}";
  }
  return hostFault(resource) ?? notFunction(resource, ["read"]) ?? completersFault(resource);
}

/** It may hold a check, which must not be left out in silence. */
function hostFault(item: Loose): string | undefined {
  return "host" in item
    ? 'the field "host" is unknown, and would never run. Move its code into the handler'
    : undefined;
}

function promptFault(prompt: Loose): string | undefined {
  return notText(prompt, [], ["description"]) ?? notFunction(prompt, ["get"]) ?? completersFault(prompt) ??
    listFault(prompt, "arguments", (argument) => notText(argument, [], ["description"]));
}

function completersFault({ complete = {} }: Loose): string | undefined {
  if (isRecord(complete) && Object.values(complete).every((one) => typeof one === "function")) return undefined;
  return "complete must be an object with a function for each name";
}

function slip(item: Loose, slips: Record<string, string>): string | undefined {
  const found = Object.keys(slips).find((key) => key in item);
  return found && `"${found}" must be written "${slips[found]}"`;
}

const notText = notOfType("string");
const notFunction = notOfType("function");

function notOfType(type: string) {
  return (item: Loose, required: string[], optional: string[] = []): string | undefined => {
    const given = optional.filter((key) => item[key] !== undefined);
    // deno-lint-ignore valid-typeof
    const wrong = [...required, ...given].find((key) => typeof item[key] !== type);
    return wrong && `${wrong} must be a ${type}`;
  };
}

function isTextList(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}
