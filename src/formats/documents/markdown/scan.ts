// Finds headings, code and tables in one pass that keeps no tree: a full parser's would be many times the text's size.
import type { Heading } from "../document.ts";

export interface Range {
  start: number;
  end: number;
}

/** A heading and the text up to the next one. A heading with nothing of its own joins its first subheading. */
export interface Section extends Range {
  /** From the outermost. */
  headings?: string[];
  /** Where the headings end. */
  bodyStart: number;
  /** Fenced code and tables, in order. */
  blocks: Range[];
}

interface Line extends Range {
  text: string;
}

const FRONT_MATTER = /^\ufeff?---\r?\n[\w-]+:[^]*?\n---(?=\r?\n|$)/;
/** A fence may stand in a quote or a list item. */
const FENCE = /^[\s>]*(?:(?:[-+*]|\d+[.)]) +)?(`{3,}(?=[^`]*$)|~{3,})/;
const HASHES = /^\ufeff? {0,3}(#{1,6})(?:[ \t]|$)/;
const COMMENT = /^ {0,3}<!--/;
const UNDERLINE = /^ {0,3}(=+|-+)[ \t]*$/;
const TABLE_RULE = /^(?=.*\|)(?=.*-)[\s>|:-]+$/;
const NOT_A_PARAGRAPH = /^(?: {4}|\t| *(?:[>|<]|[-+*] |\d+[.)] |[-*_ ]+$))/;

export function* sectionsOf(text: string): Generator<Section> {
  let path: Heading[] = [];
  let section: Section = { start: 0, bodyStart: 0, end: text.length, headings: [], blocks: [] };
  for (const part of partsOf(text)) {
    if (!("level" in part)) {
      section.blocks.push(part);
      continue;
    }
    const joins = part.level > (path.at(-1)?.level ?? 0) && !text.slice(section.bodyStart, part.start).trim();
    if (!joins) yield { ...section, end: part.start };
    path = [...path.filter(({ level }) => level < part.level), part];
    const headings = path.map(({ title }) => title);
    section = { ...section, start: joins ? section.start : part.start, bodyStart: part.end, headings, blocks: [] };
  }
  yield section;
}

export function* headingsOf(text: string): Generator<Heading> {
  for (const part of partsOf(text)) if ("level" in part && part.title) yield part;
}

function* partsOf(text: string): Generator<(Heading & Range) | Range> {
  const frontMatter = FRONT_MATTER.exec(text)?.[0].length ?? 0;
  if (frontMatter) yield { start: 0, end: frontMatter };
  let fence: { start: number; marker: string; indent: number } | undefined;
  let table: Range | undefined;
  let inComment = false;
  /** The run of lines above this one, back to a blank line or a block. */
  let above: { first: Line; last: Line } | undefined;

  for (const line of linesOf(text, frontMatter)) {
    if (fence) {
      if (!closes(line.text, fence)) continue;
      yield { start: fence.start, end: line.end };
      fence = undefined;
      continue;
    }
    if (inComment || COMMENT.test(line.text)) {
      inComment = !line.text.includes("-->");
      above = undefined;
      continue;
    }
    const opening = FENCE.exec(line.text);
    const hashes = HASHES.exec(line.text);
    if (table && !opening && !hashes && line.text.includes("|")) {
      table.end = line.end;
      continue;
    }
    if (table) yield table;
    table = undefined;

    const run = above;
    above = undefined;
    if (opening) fence = { start: line.start, marker: opening[1], indent: opening[0].length - opening[1].length };
    else if (hashes) {
      const title = line.text.slice(hashes[0].length).trim().replace(/(^|\s)#+$/, "").trim();
      yield { start: line.start, end: line.end, level: hashes[1].length, title };
    } else if (run && UNDERLINE.test(line.text) && !NOT_A_PARAGRAPH.test(run.first.text)) {
      const title = text.slice(run.first.start, run.last.end).trim().replace(/\s+/g, " ");
      yield { start: run.first.start, end: line.end, level: line.text.includes("=") ? 1 : 2, title };
    } else if (run?.last.text.includes("|") && TABLE_RULE.test(line.text)) {
      table = { start: run.last.start, end: line.end };
    } else if (line.text.trim()) {
      above = { first: run && !NOT_A_PARAGRAPH.test(line.text) ? run.first : line, last: line };
    }
  }
  if (table) yield table;
  if (fence) yield { start: fence.start, end: text.length };
}

function closes(line: string, { marker, indent }: { marker: string; indent: number }): boolean {
  const found = /^([\s>]*)(`+|~+)\s*$/.exec(line);
  return Boolean(found && found[2].startsWith(marker) && found[1].length < indent + 4);
}

function* linesOf(text: string, from: number): Generator<Line> {
  const ends = /\r\n?|\n|$/g;
  for (let start = ends.lastIndex = from; start < text.length; start = ends.lastIndex) {
    const end = ends.exec(text)!.index;
    yield { start, end, text: text.slice(start, end) };
  }
}
