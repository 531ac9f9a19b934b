// Reads a unified diff, as git and diff -u write it.

/** One version of a file, as far as a diff shows it. */
export interface Side {
  /** Undefined where the file does not exist. */
  path?: string;
  /** The text of each line that is shown, by its number. */
  lines: Map<number, string>;
  /** Its own lines, and as halves the places where only the other version has lines: 2.5 is after line 2. */
  changed: number[];
}

const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;

export function parseDiff(text: string): { before: Side; after: Side }[] {
  const files: { before: Side; after: Side }[] = [], lines = text.split(/\r?\n/);
  const sideOf = (path: string): Side => ({ path: pathIn(path), lines: new Map(), changed: [] });
  let at: { before: number; after: number } | undefined;
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index], next = lines[index + 1] ?? "", hunk = HUNK.exec(line), file = files.at(-1);
    // Models miscount a hunk's lines, so a header is told by what follows it.
    if (line.startsWith("--- ") && next.startsWith("+++ ") && lines[index + 2]?.startsWith("@@")) {
      files.push({ before: sideOf(line.slice(4)), after: sideOf(lines[++index].slice(4)) });
    } else if (line.startsWith("rename from ")) {
      files.push({ before: sideOf(line.slice(12)), after: sideOf(next.slice(10)) });
    } else if (hunk) {
      // An empty range names the line before it.
      at = { before: Number(hunk[1]) + Number(hunk[2] === "0"), after: Number(hunk[3]) + Number(hunk[4] === "0") };
    } else if (/^([^-+ \\]|-- $)/.test(line)) at = undefined;
    else if (file && at && line[0] !== "\\") {
      for (const [name, other] of [["before", "+"], ["after", "-"]] as const) {
        const side = file[name];
        if (line[0] === other) side.changed.push(at[name] - 0.5);
        else {
          if (/^[-+]/.test(line)) side.changed.push(at[name]);
          if (line) side.lines.set(at[name], line.slice(1));
          at[name]++;
        }
      }
    }
  }
  return files;
}

function pathIn(header: string): string | undefined {
  const [written] = header.split("\t");
  if (written === "/dev/null") return;
  // Git quotes an unusual name, with its bytes in octal.
  return /^".*"$/.test(written)
    ? written.slice(1, -1).replace(
      /((?:\\[0-7]{3})+)|\\(.)/g,
      (_, bytes: string | undefined, plain: string) =>
        bytes
          ? new TextDecoder().decode(Uint8Array.from(bytes.split("\\").slice(1), (byte) => parseInt(byte, 8)))
          : plain,
    )
    : written.trim();
}
