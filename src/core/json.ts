export const MAX_MESSAGE_BYTES = 16 * 1024 * 1024;
export const MAX_JSON_DEPTH = 128;
/** An argument may use the whole depth, so a message gets room for its envelope. */
export const MAX_MESSAGE_DEPTH = MAX_JSON_DEPTH + 8;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (depth === 0) return true;
  if (Array.isArray(value)) return value.some((inner) => isDeeperThan(inner, depth - 1));
  // Not `Object.values`, whose copy of each object doubles the time on a message of millions.
  for (const key in value) if (isDeeperThan((value as Record<string, unknown>)[key], depth - 1)) return true;
  return false;
}

/** Quotes a caller's text for a message, cut short so that an error never floods the reply. */
export function quote(text: string, maxLength = 200): string {
  return JSON.stringify(clip(text, maxLength));
}

export function clip(text: string, maxLength: number): string {
  return text.length > maxLength ? `${text.slice(0, maxLength).toWellFormed()}…` : text;
}

/** A place in a value, as in `posts[2].id`. */
export function fieldName(path: PropertyKey[]): string {
  return path.map(String).map((step, at) => at === 0 ? step : /^\d+$/.test(step) ? `[${step}]` : `.${step}`).join("");
}
