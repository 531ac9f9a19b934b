import * as z from "zod";
import { StartupError } from "./errors.ts";
import { isRecord } from "./json.ts";

export interface JsonSchema {
  type?: string | string[];
  properties?: Record<string, JsonSchema>;
  required?: string[];
  additionalProperties?: boolean | JsonSchema;
  items?: JsonSchema;
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
  allOf?: JsonSchema[];
  enum?: unknown[];
  description?: string;
  [keyword: string]: unknown;
}

export type Input = z.ZodType | JsonSchema;

const TYPES = ["object", "array", "string", "number", "integer", "boolean", "null"];
const ROOT_KEYWORDS = ["type", "properties", "required", "additionalProperties", "$ref", "anyOf", "oneOf", "allOf"];

export function isZod(input: Input): input is z.ZodType {
  return "_zod" in input;
}

/**
 * A tool's input as every client accepts it: an object at the root, with no `$schema`, `$ref`, list as `type`, or
 * array without `items`. What cannot be rewritten so stops start-up.
 */
export function portableSchema(tool: string, input: Input = { properties: {} }): JsonSchema {
  const refuse = (reason: string): never => {
    throw new StartupError(`Cannot register tool "${tool}": its input schema ${reason}`);
  };
  if (!isRecord(input)) refuse("is neither JSON Schema nor zod 4");
  // Taken for JSON Schema, a bare list of fields has no known keyword, and would let anything through.
  if (!isZod(input) && Object.keys(input).length && !ROOT_KEYWORDS.some((keyword) => isKeyword(input, keyword))) {
    refuse('must be z.object({…}) of zod 4, or {type: "object", properties: {…}}');
  }
  let root = input as JsonSchema;
  try {
    if (isZod(input)) {
      root = z.toJSONSchema(input, {
        io: "input",
        override: (part) => (dropZodNoise(part), stopAtFirstFault(part)),
      }) as JsonSchema;
    }
  } catch (error) {
    refuse(`has no JSON form: ${(error as Error).message}`);
  }

  function rewrite(schema: JsonSchema, open: string[]): JsonSchema {
    if (typeof schema === "string") refuse(`has "${schema}" where a schema belongs, such as {type: "string"}`);
    if (!isRecord(schema)) return schema;
    const { $schema: _, $defs: __, definitions: ___, $ref, ...out } = schema;
    if (typeof $ref === "string") {
      if (open.includes($ref)) refuse(`refers to itself through "${$ref}"`);
      return rewrite({ ...follow(root, $ref) ?? refuse(`has no "${$ref}"`), ...out }, [...open, $ref]);
    }
    const inner = (part: JsonSchema) => rewrite(part, open);
    if (Array.isArray(out.type)) {
      const { type, description, default: fallback, ...rest } = out;
      return inner({ description, default: fallback, anyOf: type.map((one) => ({ ...rest, type: one })) });
    }
    if (out.type !== undefined && !TYPES.includes(out.type)) refuse(`has the unknown type ${JSON.stringify(out.type)}`);
    if (out.required !== undefined && !Array.isArray(out.required)) {
      refuse('must list the required names on their object, as in required: ["id"]');
    }
    if ("_zod" in schema) refuse("has zod inside JSON Schema. Use one or the other");
    if (out.properties) {
      out.properties = Object.fromEntries(Object.entries(out.properties).map(([key, part]) => [key, inner(part)]));
    }
    if (out.type === "array" || out.items) out.items = inner(out.items ?? {});
    if (isRecord(out.additionalProperties)) out.additionalProperties = inner(out.additionalProperties);
    for (const key of ["anyOf", "oneOf", "allOf", "prefixItems"]) {
      if (Array.isArray(out[key])) out[key] = out[key].map(inner);
    }
    return out;
  }

  const schema = rewrite(root, ["#"]);
  if (schema.anyOf || schema.oneOf || schema.allOf) refuse("is a union at its root, which some clients reject");
  if ((schema.type ?? "object") !== "object") refuse("is not an object at its root");
  return { type: "object", ...schema };
}

/** A field may be named "type" too, but its value is then a schema. */
function isKeyword(schema: JsonSchema, keyword: string): boolean {
  return keyword in schema && !(keyword === "type" && isRecord(schema.type));
}

function follow(root: JsonSchema, ref: string): JsonSchema | undefined {
  if (!ref.startsWith("#")) return undefined;
  return ref.split("/").slice(1).reduce<JsonSchema | undefined>((at, key) => at?.[key] as JsonSchema, root);
}

/** Keywords that tell a model nothing, and that every conversation would pay for. */
function dropZodNoise({ jsonSchema }: { jsonSchema: Record<string, unknown> }): void {
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
  if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
  if (jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
  delete jsonSchema.propertyNames;
}

/** Zod goes on through a list after a value that is only out of range, unless that check aborts. */
function stopAtFirstFault({ zodSchema }: { zodSchema: z.core.$ZodType }): void {
  for (const check of zodSchema._zod.def.checks ?? []) check._zod.def.abort = true;
}
