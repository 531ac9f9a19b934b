import { MAX_JSON_DEPTH } from "./json.ts";

export type ExactScalar = null | number | string | { $int: string } | { $real: string } | { $base64: string };

/** Tags what JSON would round or lose: large integers, NaN, infinities and bytes. */
export function exactScalar(value: null | bigint | number | string | Uint8Array): ExactScalar {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : { $int: String(value) };
  if (typeof value === "number") return Number.isFinite(value) ? value : { $real: String(value) };
  return value instanceof Uint8Array ? { $base64: value.toBase64() } : value;
}

/**
 * A handler's result as JSON can carry it unchanged. What JSON would empty in silence, such as a Map, is an error that
 * names its place.
 */
export function exactJson(value: unknown, path = "result", depth = 0): unknown {
  const refuse = (what: string, advice: string): never => {
    throw new TypeError(`The tool's ${path.slice(0, 200)} is ${what}, which JSON cannot hold. ${advice}`);
  };
  if (typeof value === "bigint" || typeof value === "number" || value instanceof Uint8Array) return exactScalar(value);
  if (typeof value === "function" || typeof value === "symbol") refuse(`a ${typeof value}`, "Leave it out");
  if (typeof value !== "object" || value === null) return value;
  if (depth > MAX_JSON_DEPTH) refuse(`a cycle, or nested more than ${MAX_JSON_DEPTH} deep`, "Flatten it");
  if (value instanceof Date && Number.isNaN(value.getTime())) refuse("an invalid Date", "Return null instead");
  if ("toJSON" in value && typeof value.toJSON === "function") return exactJson(value.toJSON(), path, depth + 1);
  if (Array.isArray(value)) {
    return Array.from(value, (item, at) => exactJson(item, `${path}[${at}]`, depth + 1) ?? null);
  }

  // Built-in classes keep their contents out of their fields, and each has a tag of its own.
  const kind = Object.prototype.toString.call(value).slice("[object ".length, -1);
  if (kind !== "Object") refuse(`of type ${kind}`, kind === "Promise" ? "Await it" : "Make it a plain object or array");
  return Object.fromEntries(
    Object.entries(value).flatMap(([name, inner]) =>
      inner === undefined ? [] : [[name, exactJson(inner, `${path}.${name}`, depth + 1)]]
    ),
  );
}
