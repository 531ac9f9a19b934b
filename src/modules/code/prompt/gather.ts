// Chooses what belongs in a prompt, most needed first.
import { isField, isSymbolId, symbolId } from "../facts.ts";
import { checkNames, symbolNameTest } from "../index/check_step.ts";
import type { FileMention } from "../index/records.ts";
import type { Run } from "../index/run.ts";
import { languageNameOf } from "../languages/mod.ts";
import { relatedTo } from "../related.ts";
import { type CodeSymbol, symbolOf } from "../symbols.ts";
import type { PromptOptions } from "./options.ts";

export type Role = "focus" | "note" | "imports" | "dependency" | "caller" | "possible caller" | "type";

export interface Part {
  id: string;
  role: Role;
  file: string;
  /** Its source, as the first and last line of each stretch. */
  ranges: [number, number][];
  /** What stands in for the source where that does not fit, or a note's text. */
  brief?: string;
}

/** Past this many parts no deeper level is followed: that is slow, and few budgets would hold them. */
const ENOUGH_PARTS = 300;
const MAX_BRIEF_LINE = 160;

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

  #range(file: string, [start, end]: [number, number], context = this.options.context): [number, number] {
    const lines = this.run.lines(file);
    return [Math.max(1, lines.lineAt(start) - context), Math.min(lines.count, lines.lineAt(end - 1) + context)];
  }

  #add({ id, file, site }: CodeSymbol, role: Role, calls: number[] = []): boolean {
    if (this.#parts.has(id)) return false;
    const callLines = [...new Set(calls)].filter((line) => line !== site.metadata.line).slice(0, 3)
      .map((line) => `\n  ${this.run.lines(file).slice(line, line).trim().slice(0, MAX_BRIEF_LINE).toWellFormed()}`);
    const brief = site.metadata.signature + callLines.join("");
    this.#parts.set(id, { id, role, file, ranges: [this.#range(file, site.span)], brief });
    return true;
  }

  #wordsOf({ file, site }: CodeSymbol): Set<string> {
    return new Set(this.run.lines(file).text.slice(...site.span).match(/#?[\p{ID_Continue}$]+/gu));
  }

  /** The file's imports that the focus uses. */
  #addImports(focus: CodeSymbol): void {
    const { file } = focus, words = this.#wordsOf(focus);
    const ranges = this.run.records.sites(file).importLines.filter(({ names }) => names.some((name) => words.has(name)))
      .map(({ span }) => this.#range(file, span, 0));
    if (ranges.length) this.#parts.set("", { id: file, role: "imports", file, ranges });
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
    return [...ids].filter((id) => !symbols.some((one) => isInside(id, one))).flatMap((id) =>
      symbolOf(this.run, id) ?? []
    )
      .sort((a, b) => Number(isField(a.definition)) - Number(isField(b.definition)));
  }

  async #addCallers(symbols: CodeSymbol[]): Promise<CodeSymbol[]> {
    const added = [];
    for (const symbol of symbols) {
      const { mentions, unresolved } = await relatedTo(this.run, symbol);
      this.#unresolved ??= unresolved;
      const uses = mentions.filter(({ relationship }) => !["imports", "exports", "overrides"].includes(relationship));
      for (const [id, own] of byOwner(uses)) {
        const caller = symbolOf(this.run, id), lines = own.map(({ token }) => token[0]);
        // Code outside any symbol, such as a test, is shown by its lines.
        if (!caller) this.#addLines(id, "caller", own);
        else if (!id.startsWith(`${symbol.id}.`) && this.#add(caller, "caller", lines)) added.push(caller);
      }
    }
    return added;
  }

  #addLines(id: string, role: Role, uses: FileMention[]): void {
    if (this.#parts.has(id)) return;
    const { file } = uses[0], lines = new Set(uses.map(({ token }) => token[0]));
    const offsets = [...lines].map((line) => this.run.lines(file).offset(line));
    this.#parts.set(id, { id, role, file, ranges: offsets.map((offset) => this.#range(file, [offset, offset + 1])) });
  }
}

function isType({ definition }: CodeSymbol): boolean {
  return ["class", "interface", "type"].includes(definition.type);
}

function byOwner(mentions: FileMention[]): Map<string, FileMention[]> {
  return Map.groupBy(callsFirst(mentions), ({ file, owner }) => symbolId(file, owner));
}

function callsFirst(mentions: FileMention[]): FileMention[] {
  const rank = ({ relationship, guessed }: FileMention) => (guessed ? 2 : 0) + (relationship === "calls" ? 0 : 1);
  return mentions.toSorted((a, b) => rank(a) - rank(b));
}
