/** A kind of settings file, edited as text so that comments and layout stay. */
export interface Format {
  /** Throws an error that says where the text is wrong. */
  parse(text: string): unknown;
  /** Sets one value, creating what lies above it. `path` starts with the keys that lead to a server's entry. */
  set(text: string, path: string[], value: unknown): string;
}

export function lineEndOf(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}
