import { applyEdits, modify, parse, type ParseError, printParseErrorCode } from "jsonc-parser";
import { type Format, lineEndOf } from "./format.ts";

/** JSON, with comments and trailing commas allowed. */
export const json: Format = {
  parse(text) {
    const errors: ParseError[] = [];
    const value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    if (!errors.length) return value === undefined ? {} : value;
    const [{ error, offset }] = errors;
    const reason = printParseErrorCode(error).replace(/\B[A-Z]/g, " $&").toLowerCase();
    throw new Error(`it is not valid JSON (${reason} on line ${text.slice(0, offset).split("\n").length})`);
  },

  set(text, path, value) {
    const eol = lineEndOf(text);
    // The editor would put a first value in front of the comments, on their line.
    if (parse(text) === undefined) text = `${text.trim() && text.trimEnd() + eol}{}${eol}`;
    const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
    const formattingOptions = { eol, insertSpaces: indent[0] === " ", tabSize: indent.length };
    // Added last, a key would come between the key before it and the comment at the end of that line.
    return applyEdits(text, modify(text, path, value, { formattingOptions, getInsertionIndex: firstUnlessOurs(path) }));
  },
};

/** Inside our own entry, keys keep the order in which they are set. */
function firstUnlessOurs(path: string[]): (keys: string[]) => number {
  return (keys) => path.length > 2 ? keys.length : 0;
}
