import * as z from "zod";
import { messageOf, StartupError, ToolError } from "./errors.ts";
import { fieldName, isDeeperThan, isRecord, MAX_JSON_DEPTH, quote } from "./json.ts";
import { lazy } from "./module.ts";
import { type Input, isZod, type JsonSchema } from "./schema.ts";

/** For plain JSON Schema it gives a promise, since the validator loads on first use. */
export type ArgumentParser = (args: unknown) => unknown;

const jsonSchema = lazy(() => import("./json_schema.ts"));

/** Checks a call's arguments against `input`, of which `schema` is the portable form, and fills in defaults. */
export function argumentParser(input: Input | undefined, schema: JsonSchema): ArgumentParser {
  if (input && !isZod(input)) checkPatterns(schema);
  const names = Object.keys(schema.properties ?? {});
  const hint = names.length ? `The arguments are: ${names.join(", ")}` : "The tool takes no arguments";
  const invalid = (message: string) => new ToolError("invalid_input", message, { hint });

  return (given = {}) => {
    const args = withoutClientsOwn(mend(given, schema, { failed: false }), names);
    if (!isRecord(args)) throw invalid("The arguments must be an object");
    if (isDeeperThan(args, MAX_JSON_DEPTH + 1)) {
      throw new ToolError("too_large", `An argument is nested more than ${MAX_JSON_DEPTH} deep`);
    }
    if (schema.properties && !schema.additionalProperties) {
      const unknown = Object.keys(args).find((name) => !names.includes(name));
      if (unknown !== undefined) throw new ToolError("invalid_input", `Unknown argument ${quote(unknown)}. ${hint}`);
    }
    const missing = schema.required?.find((name) => !Object.hasOwn(args, name) || args[name] === undefined);
    if (missing) throw invalid(`The argument "${missing}" is required`);
    if (!input) return args;
    if (!isZod(input)) {
      return jsonSchema().then(({ faultIn, withDefaults }) => {
        const fault = faultIn(args, schema);
        if (fault) throw invalid(fault);
        return withDefaults(args, schema);
      });
    }
    const { value, faults } = parseWithZod(input, args);
    if (faults.length) throw invalid(faults.join("; "));
    return value;
  };
}

/** Gemini CLI adds this argument to every tool's schema, and then passes it on. */
function withoutClientsOwn(args: unknown, declared: string[]): unknown {
  if (!isRecord(args) || !("wait_for_previous" in args) || declared.includes("wait_for_previous")) return args;
  const { wait_for_previous: _, ...rest } = args;
  return rest;
}

/** `safeParse` would describe every wrong item of a list, which for millions takes seconds and gigabytes. */
function parseWithZod(input: z.ZodType, args: unknown): { value: unknown; faults: string[] } {
  const how = { async: false, abortEarly: true };
  const parsed = input._zod.run({ value: args, issues: [] }, how);
  if (parsed instanceof Promise) throw new TypeError("A tool's input may have no asynchronous check");
  const issues = parsed.issues.slice(0, 3).map((issue) => z.core.util.finalizeIssue(issue, how, z.config()));
  return { value: parsed.value, faults: issues.map((issue) => describe(issue, [])) };
}

/** The validator would find a faulty pattern only in the middle of a call. */
function checkPatterns(schema: unknown): void {
  if (typeof schema !== "object" || schema === null) return;
  for (const [key, part] of Object.entries(schema)) {
    if (key === "pattern" && typeof part === "string") checkPattern(part);
    else if (!["default", "const", "enum", "examples"].includes(key)) checkPatterns(part);
  }
}

function checkPattern(pattern: string): void {
  try {
    new RegExp(pattern, "u");
  } catch (error) {
    throw new StartupError(`JSON Schema reads a pattern in Unicode mode. ${messageOf(error)}`);
  }
}

function describe(issue: z.core.$ZodIssue, above: PropertyKey[]): string {
  const path = [...above, ...issue.path];
  if (issue.code === "invalid_union") {
    // The branch that got furthest is the one that the caller meant.
    const meant = issue.errors.flat().find((inner) => inner.path.length || inner.code !== "invalid_type");
    if (meant) return describe(meant, path);
    const types = issue.errors.flat().map((inner) => (inner as z.core.$ZodIssueInvalidType).expected);
    if (types.length) return `Invalid ${quote(fieldName(path))}: expected ${types.join(" or ")}`;
  }
  const message = issue.message.replace(/^Invalid input: /, "").slice(0, 400);
  return path.length ? `Invalid ${quote(fieldName(path))}: ${message}` : message;
}

function branches(schema: JsonSchema): JsonSchema[] {
  return (schema.anyOf ?? schema.oneOf)?.flatMap(branches) ?? [schema];
}

function typeName(value: unknown): string {
  return value === null ? "null" : typeof value;
}

function allows(schema: JsonSchema, type: string): boolean {
  return branches(schema).some((branch) =>
    branch.type ? branch.type === type : branch.enum?.some((one) => typeName(one) === type) ?? true
  );
}

/**
 * Undoes two habits of clients: other values sent as strings, and null sent for an argument left out. It gives up at
 * the first string that it cannot mend, since the call is then refused and each failed parse is slow.
 */
function mend(value: unknown, schema: JsonSchema | boolean | undefined, state: { failed: boolean }): unknown {
  if (typeof schema !== "object" || state.failed) return value;
  if (typeof value === "string" && schema.type !== "string" && !allows(schema, "string")) {
    try {
      value = JSON.parse(value);
    } catch {
      state.failed = true;
      return value;
    }
  }
  if (typeof value !== "object" || value === null) return value;
  const kind = Array.isArray(value) ? "array" : "object";
  const shape = schema.type === kind ? schema : branches(schema).find(({ type }) => type === kind);
  if (Array.isArray(value)) return shape ? value.map((item) => mend(item, shape.items, state)) : value;
  if (!shape?.properties) return value;
  let mended = value as Record<string, unknown>;
  for (const name in shape.properties) {
    if (!Object.hasOwn(mended, name)) continue;
    const [given, part] = [mended[name], shape.properties[name]];
    if (given === null && !allows(part, "null") && !shape.required?.includes(name)) {
      const { [name]: _, ...rest } = mended;
      mended = rest;
      continue;
    }
    const inner = mend(given, part, state);
    if (inner !== given) mended = { ...mended, [name]: inner };
  }
  return mended;
}
