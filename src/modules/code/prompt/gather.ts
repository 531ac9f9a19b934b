// Chooses what belongs in a prompt, most needed first.
import { isField, isSymbolId, Meaning, symbolId } from "../facts.ts";
import { checkNames, symbolNameTest } from "../index/check_step.ts";
import type { FileMention } from "../index/records.ts";
import type { Run } from "../index/run.ts";
import { languageNameOf } from "../languages/mod.ts";
import { isInlineTest, isTestCode } from "../navigate/tests.ts";
import { relatedTo } from "../related.ts";
import { type CodeSymbol, symbolOf, symbolsIn } from "../symbols.ts";
import {
  callerExcerpt,
  classExcerpt,
  commentOf,
  type Excerpt,
  merged,
  type Range,
  rangeOf,
  type Uses,
  usesOn,
  withShortComment,
} from "./excerpts.ts";
import type { PromptOptions } from "./options.ts";

export type Role = "focus" | "note" | "imports" | "dependency" | "caller" | "possible caller" | "type";

export interface Part extends Excerpt {
  id: string;
  role: Role;
  file: string;
  /** What stands in for the source where that does not fit, or a note's text. */
  brief?: string;
  comment?: Range;
}

/** Past this many parts no deeper level is followed: that is slow, and few budgets would hold them. */
const ENOUGH_PARTS = 300;
const MAX_BRIEF_LINE = 160;
const SHOWN_USES = 3;

export class Gathering {
  /** The last level that was followed, if that is short of `maxDepth`. */
  stoppedAt?: number;
  #parts = new Map<string, Part>();
  /** Members with the focus's name, on receivers of unknown type. */
  #unresolved?: FileMention[];
  #leadsToSymbol?: (file: string, name: string) => boolean;

  constructor(private run: Run, private options: PromptOptions) {}

  async partsFor(focus: CodeSymbol): Promise<Part[]> {
    this.#add(focus, "focus");
    for (const note of this.run.records.column("SELECT note FROM notes WHERE entity = ? ORDER BY num DESC", focus.id)) {
      this.#parts.set(`note ${note}`, {
        id: focus.id,
        role: "note",
        file: focus.file,
        ranges: [],
        brief: JSON.parse(note),
      });
    }
    if (this.options.imports) this.#addImports(focus);
    let used = [focus], users = [focus];
    for (let depth = 0; depth < this.options.maxDepth; depth++) {
      if (this.#parts.size >= ENOUGH_PARTS) {
        this.stoppedAt = depth;
        break;
      }
      const targets = await this.#usedBy(used);
      used = this.options.deps ? targets.filter((one) => !isType(one) && this.#add(one, "dependency")) : [];
      users = this.options.callers ? await this.#addCallers(users) : [];
      if (this.options.types) used.push(...targets.filter((one) => isType(one) && this.#add(one, "type")));
    }
    for (const [id, own] of byOwner(this.#unresolved ?? [])) this.#addLines(id, "possible caller", own);
    return [...this.#parts.values()];
  }

  #widened(file: string, { ranges, rest }: Excerpt): Excerpt {
    const { count } = this.run.lines(file), { context } = this.options;
    return {
      ranges: merged(ranges.map(([first, last]) => [Math.max(1, first - context), Math.min(count, last + context)])),
      rest,
    };
  }

  #add(symbol: CodeSymbol, role: Role, useLines: Uses = [[], []]): boolean {
    const { id, file, site, definition } = symbol;
    if (this.#parts.has(id)) return false;
    const lines = this.run.lines(file);
    const uses = useLines[0].filter((line) => line !== site.metadata.line)
      .map((line) => `\n  ${lines.slice(line, line).trim().slice(0, MAX_BRIEF_LINE).toWellFormed()}`);
    const excerpt = role === "caller"
      ? callerExcerpt(lines, symbol, useLines)
      : role === "type" && definition.type === "class"
      ? classExcerpt(lines, symbol, symbolsIn(this.run, file))
      : { ranges: [rangeOf(lines, site.span)] };
    const brief = site.metadata.signature + uses.join("");
    const comment = commentOf(lines, symbol);
    const shown = this.#widened(file, role === "focus" ? excerpt : withShortComment(lines, comment, excerpt));
    this.#parts.set(id, { id, role, file, brief, comment, ...shown });
    return true;
  }

  #wordsOf({ file, site }: CodeSymbol): Set<string> {
    return new Set(this.run.lines(file).text.slice(...site.span).match(/#?[\p{ID_Continue}$]+/gu));
  }

  /** The file's imports that the focus uses. */
  #addImports(focus: CodeSymbol): void {
    const { file } = focus, words = this.#wordsOf(focus);
    const ranges = this.run.records.sites(file).importLines.filter(({ names }) => names.some((name) => words.has(name)))
      .map(({ span }) => rangeOf(this.run.lines(file), span));
    if (ranges.length) this.#parts.set("", { id: file, role: "imports", file, ranges: merged(ranges) });
  }

  /** The symbols that these refer to, with what they call first. */
  async #usedBy(symbols: CodeSymbol[]): Promise<CodeSymbol[]> {
    if (!this.options.deps && !this.options.types) return [];
    const typed = symbols.filter(({ file }) => languageNameOf(file) === "typescript");
    if (typed.length) {
      const leadsToSymbol = this.#leadsToSymbol ??= symbolNameTest(this.run);
      const names = typed.flatMap((one) => [...this.#wordsOf(one)].filter((name) => leadsToSymbol(one.file, name)));
      const files = new Set(typed.map(({ file }) => file));
      await checkNames(this.run, names, { where: (file) => files.has(file), withKeys: false });
    }
    const isInside = (id: string, outer: CodeSymbol) => id === outer.id || id.startsWith(`${outer.id}.`);
    const mentions = Map.groupBy(symbols, ({ file }) => file).entries().flatMap(([file, inFile]) =>
      this.run.records.mentions("file", file, false).filter(({ owner }) =>
        inFile.some((one) => isInside(symbolId(file, owner), one))
      )
    ).toArray();
    const ids = new Set(callsFirst(mentions).flatMap(({ targets }) => targets).filter(isSymbolId));
    const used = [...ids].filter((id) => !symbols.some((one) => isInside(id, one)))
      .flatMap((id) => symbolOf(this.run, id) ?? []);
    const holders = new Set(used.map(({ file, definition }) => symbolId(file, definition.parent)));
    return used.filter((one) => !(isNamespace(one) && holders.has(one.id)))
      .sort((a, b) => Number(isField(a.definition)) - Number(isField(b.definition)));
  }

  async #addCallers(symbols: CodeSymbol[]): Promise<CodeSymbol[]> {
    const added = [];
    for (const symbol of symbols) {
      const { mentions, unresolved } = await relatedTo(this.run, symbol);
      this.#unresolved ??= unresolved;
      const uses = mentions.filter(({ relationship }) => !["imports", "exports", "overrides"].includes(relationship));
      for (const [id, own] of byOwner(uses)) {
        const caller = symbolOf(this.run, id);
        // Code outside any symbol, such as a test, is shown by its lines.
        if (!caller) this.#addLines(id, "caller", own);
        else if (!id.startsWith(`${symbol.id}.`) && this.#add(caller, "caller", linesOf(own))) added.push(caller);
      }
    }
    return added;
  }

  #addLines(id: string, role: Role, uses: FileMention[]): void {
    if (this.#parts.has(id)) return;
    const { file } = uses[0];
    this.#parts.set(id, { id, role, file, ...this.#widened(file, usesOn(this.run.lines(file), linesOf(uses))) });
  }
}

const isInTest = ({ file, owner }: FileMention) => isTestCode(file) || isInlineTest(symbolId(file, owner));

/** A test's uses differ only in their values, so one stands for them. */
function linesOf(uses: FileMention[]): Uses {
  const lines = [...new Set(uses.map(({ token: [line] }) => line))];
  return [lines.splice(0, isInTest(uses[0]) ? 1 : SHOWN_USES), lines];
}

/** A namespace is named only on the way to something in it. */
function isNamespace({ definition }: CodeSymbol): boolean {
  return definition.type === "type" && !(definition.meaning & Meaning.type);
}

function isType({ definition }: CodeSymbol): boolean {
  return ["class", "interface", "type"].includes(definition.type);
}

function byOwner(mentions: FileMention[]): Map<string, FileMention[]> {
  return Map.groupBy(callsFirst(mentions), ({ file, owner }) => symbolId(file, owner));
}

function callsFirst(mentions: FileMention[]): FileMention[] {
  const rank = (use: FileMention) =>
    (use.guessed ? 4 : 0) + (isInTest(use) ? 2 : 0) + (use.relationship === "calls" ? 0 : 1);
  return mentions.toSorted((a, b) => rank(a) - rank(b));
}
