export const MAX_MESSAGE_BYTES = 16 * 1024 * 1024;
export const MAX_JSON_DEPTH = 128;
/** An argument may use the whole depth, so a message gets room for its envelope. */
export const MAX_MESSAGE_DEPTH = MAX_JSON_DEPTH + 8;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === 0 || Object.values(value).some((inner) => isDeeperThan(inner, depth - 1));
}

/** Quotes a caller's text for a message, cut short so that an error never floods the reply. */
export function quote(text: string, maxLength = 200): string {
  return JSON.stringify(text.length > maxLength ? `${text.slice(0, maxLength).toWellFormed()}…` : text);
}

/** A place in a value, as in `posts[2].id`. */
export function fieldName(path: PropertyKey[]): string {
  return path.map(String).map((step, at) => at === 0 ? step : /^\d+$/.test(step) ? `[${step}]` : `.${step}`).join("");
}
