import type * as z from "zod";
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
    const args = mend(given, schema);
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
    const parsed = input.safeParse(args);
    if (parsed.success) return parsed.data;
    throw invalid(parsed.error.issues.slice(0, 3).map((issue) => describe(issue, [])).join("; "));
  };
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

/** Undoes two habits of clients: other values sent as strings, and null sent for an argument left out. */
function mend(value: unknown, schema: JsonSchema | boolean | undefined): unknown {
  if (typeof schema !== "object") return value;
  if (typeof value === "string" && !allows(schema, "string")) {
    try {
      value = JSON.parse(value);
    } catch {
      return value;
    }
  }
  if (typeof value !== "object" || value === null) return value;
  const shape = branches(schema).find(({ type }) => type === (Array.isArray(value) ? "array" : "object"));
  if (Array.isArray(value)) return shape ? value.map((item) => mend(item, shape.items)) : value;
  if (!shape?.properties) return value;
  const { properties, required } = shape;
  return Object.fromEntries(
    Object.entries(value).flatMap(([name, inner]) => {
      const part = Object.hasOwn(properties, name) ? properties[name] : undefined;
      const leftOut = inner === null && part && !allows(part, "null") && !required?.includes(name);
      return leftOut ? [] : [[name, mend(inner, part)]];
    }),
  );
}
