// Checks values against plain JSON Schema. Built-in tools use zod, so this loads only when something needs it.
import { type OutputUnit, type Schema, Validator } from "@cfworker/json-schema";
import { fieldName, isRecord, quote } from "./json.ts";
import type { JsonSchema } from "./schema.ts";

/** These say only that something below them failed. */
const WRAPPERS = ["properties", "patternProperties", "additionalProperties", "items", "prefixItems", "allOf", "if"];
const validators = new WeakMap<JsonSchema, Validator>();

/** What keeps `value` from fitting `schema`, if anything. It names the field. */
export function faultIn(value: unknown, schema: JsonSchema): string | undefined {
  if (!validators.has(schema)) {
    validators.set(schema, new Validator(JSON.parse(JSON.stringify(schema)) as Schema, "2020-12"));
  }
  // Without prototypes, or every object would seem to have a field named "constructor".
  const bare = JSON.parse(
    JSON.stringify(value),
    (_, part) => isRecord(part) ? Object.setPrototypeOf(part, null) : part,
  );
  const { valid, errors } = validators.get(schema)!.validate(bare);
  return valid ? inexactInteger(value, schema, []) : describe(errors);
}

/** A copy of `value`, with the schema's `default` for each field that was left out. */
export function withDefaults(value: unknown, schema: JsonSchema | undefined): unknown {
  if (Array.isArray(value)) return schema?.items ? value.map((item) => withDefaults(item, schema.items)) : value;
  if (!isRecord(value) || !schema?.properties) return value;
  const filled = Object.entries(schema.properties).flatMap(([name, part]) => {
    if (Object.hasOwn(value, name)) return [[name, withDefaults(value[name], part)]];
    return part.default === undefined ? [] : [[name, structuredClone(part.default)]];
  });
  return { ...value, ...Object.fromEntries(filled) };
}

function describe(errors: OutputUnit[]): string {
  const pathOf = ({ instanceLocation }: OutputUnit) =>
    instanceLocation.split("/").slice(1).map((step) => decodeURI(step).replaceAll("~1", "/").replaceAll("~0", "~"));
  // Among a union's branches, the one that got furthest is the one that the caller meant.
  const rank = (error: OutputUnit) =>
    pathOf(error).length * 4 + (error.keyword === "type" ? 1 : /^(any|one)Of$/.test(error.keyword) ? 0 : 2);
  const leaves = errors.filter(({ keyword }) => !WRAPPERS.includes(keyword));
  const meant = (leaves.length ? leaves : errors).reduce((best, error) => rank(error) > rank(best) ? error : best);
  const reason = meant.keyword === "false" ? "it is not allowed" : reasonOf(meant);
  return invalid(pathOf(meant), reason);
}

/** The validator calls the value "the instance", which tells a model nothing. */
function reasonOf({ error }: OutputUnit): string {
  return error.replace(/^Instance type/, "its type").replace(/^Instance/, "it").slice(0, 400);
}

/** JSON's parser has already rounded such a number, so the handler would get another than was sent. */
function inexactInteger(value: unknown, schema: JsonSchema | undefined, path: string[]): string | undefined {
  if (schema?.type === "integer" && !Number.isSafeInteger(value)) return invalid(path, "it is too large to be exact");
  if (!schema || typeof value !== "object" || value === null) return undefined;
  for (const [name, inner] of Object.entries(value)) {
    const fault = inexactInteger(inner, Array.isArray(value) ? schema.items : schema.properties?.[name], [
      ...path,
      name,
    ]);
    if (fault) return fault;
  }
}

function invalid(path: string[], reason: string): string {
  const field = fieldName(path);
  return field ? `Invalid ${quote(field)}: ${reason}` : `Invalid input: ${reason}`;
}
