import { invalid, ToolError } from "../../../core/errors.ts";
import { quote } from "../../../core/json.ts";
import type { Paths } from "../../../core/policy.ts";

const MAX_FILE_MB = 20;

export function readText(path: string, encoding: string, paths: Paths): string {
  const cannot = (problem: string, hint: string) => invalid(`Cannot read ${quote(path)}: ${problem}`, hint);
  const real = paths.read(path);
  const { isFile, size } = stat(real, path);
  if (!isFile) throw cannot("it is not a file", "Pass the path of a text file");
  if (size > MAX_FILE_MB * 2 ** 20) {
    throw new ToolError("too_large", `${quote(path)} is larger than ${MAX_FILE_MB} MB`, { hint: "Split it first" });
  }

  const bytes = Deno.readFileSync(real);
  const hint = "If it is text, pass its encoding, such as gbk, windows-1252 or utf-16le";
  let text;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (error) {
    throw cannot(error instanceof RangeError ? `unknown encoding ${quote(encoding)}` : `it is not ${encoding}`, hint);
  }
  if (text.includes("\0")) throw cannot(`it holds NUL bytes, so it is not ${encoding} text`, hint);
  return text;
}

function stat(real: string, typed: string): Deno.FileInfo {
  try {
    return Deno.statSync(real);
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory)) throw error;
    throw new ToolError("not_found", `There is no file ${quote(typed)}`, {
      hint: "Check the path. A relative one starts at the first root",
    });
  }
}
