import { sqlEffect } from "./effects.ts";
import type { Definition, Facts, Metadata, Site, Token } from "./facts.ts";
import { Lines } from "./lines.ts";

/** Syntax that adds to complexity or nesting. `elseIf` continues an `if`, and `closure` is a nested function. */
export type Branch = "if" | "elseIf" | "loop" | "switch" | "case" | "catch" | "ternary" | "logic" | "closure";

const NESTS = new Set<Branch>(["if", "loop", "switch", "catch", "ternary"]);
const MAX_SIGNATURE = 300;
const MAX_DESCRIPTION = 300;
const FLAT = { complexity: 1, cognitive: 0, maxNesting: 0, loopCount: 0 };

export interface Written extends Pick<Metadata, "exported" | "params" | "returnType" | "async"> {
  name: Token;
  start: number;
  end: number;
  /** Where its signature ends and its body begins. */
  bodyStart?: number;
  comment?: { start?: number; text: string };
}

/** Collects one file's facts while a language walks its syntax tree. */
export class Gatherer {
  readonly facts: Facts = {
    outline: { definitions: [], bindings: [], stars: [] },
    sites: [],
    uses: [],
    imports: [],
    importLines: [],
    effects: [],
    members: [],
  };
  readonly lines: Lines;
  /** The symbols around the walk, outermost first, each with how deep the walk is in its branches and closures. */
  #frames: { site: Site; nesting: number; closures: number }[] = [];
  #functions = new Set<Site>();

  constructor(readonly text: string) {
    this.lines = new Lines(text);
  }

  /** The nearest symbol around the walk. */
  get owner(): Site | undefined {
    return this.#frames.at(-1)?.site;
  }

  token(offset: number, text: string): Token {
    const [line, column] = this.lines.place(offset);
    return [line, column, text];
  }

  define(definition: Definition, { name, start, end, bodyStart = end, comment, ...traits }: Written): Site {
    const [line, endLine] = [this.lines.lineAt(start), this.lines.lineAt(Math.max(start, end - 1))];
    const metadata: Metadata = {
      line,
      endLine,
      lineCount: endLine - line + 1,
      signature: oneLine(this.text.slice(start, bodyStart), MAX_SIGNATURE).replace(/\s*(=>|[{=:;])$/, ""),
      description: comment && summary(comment.text),
      ...traits,
      ...definition.type === "function" && FLAT,
    };
    const site: Site = { key: definition.key, tokens: [name], span: [comment?.start ?? start, end], metadata };
    this.facts.outline.definitions.push(definition);
    this.facts.sites.push(site);
    if (definition.type === "function") this.#functions.add(site);
    return site;
  }

  within(site: Site, walk: () => void): void {
    this.#frames.push({ site, nesting: 0, closures: 0 });
    walk();
    this.#frames.pop();
  }

  /**
   * Counts a branch against the owner and the functions around it, and walks what it holds. Cognitive complexity also
   * charges for depth.
   */
  branch(kind: Branch, walk: () => void): void {
    const nests = NESTS.has(kind) ? 1 : 0, closure = kind === "closure" ? 1 : 0;
    const frames = this.#frames.filter(({ site }) => site === this.owner || this.#functions.has(site));
    for (const frame of frames) {
      // A constant that is built from callbacks holds code as much as a function does.
      if (frame.site.metadata.complexity === undefined) Object.assign(frame.site.metadata, FLAT);
      const metrics = frame.site.metadata as typeof FLAT;
      if (kind !== "switch" && !closure) metrics.complexity++;
      if (kind === "loop") metrics.loopCount++;
      if (kind !== "case" && !closure) metrics.cognitive += 1 + nests * (frame.nesting + frame.closures);
      metrics.maxNesting = Math.max(metrics.maxNesting, frame.nesting + nests);
      frame.nesting += nests;
      frame.closures += closure;
    }
    walk();
    for (const frame of frames) {
      frame.nesting -= nests;
      frame.closures -= closure;
    }
  }

  /** Notes a call whose first argument is text, which may be SQL. */
  callWithText(callee: string, text: string): void {
    const effect = sqlEffect(callee, text);
    if (effect) this.facts.effects.push([this.owner?.key, effect]);
  }

  syntaxError(offset: number, message: string): void {
    this.facts.error ??= `Syntax error at line ${this.lines.lineAt(offset)}: ${message}`;
  }
}

/** Gives each symbol of a file its key, with `#2` on a repeat. */
export function keyMaker(): (qualified: string) => string {
  const seen = new Map<string, number>();
  return (qualified) => {
    const count = (seen.get(qualified) ?? 0) + 1;
    seen.set(qualified, count);
    return count > 1 ? `${qualified}#${count}` : qualified;
  };
}

export function oneLine(text: string, most = MAX_SIGNATURE): string {
  const line = text.slice(0, most * 4).replace(/\s+/g, " ").trim();
  return (line.length > most ? `${line.slice(0, most)}…` : line).toWellFormed();
}

/** A comment's first paragraph, without its markers and tags. */
function summary(comment: string): string | undefined {
  const bare = comment.slice(0, MAX_DESCRIPTION * 4).replace(/\*\/$/, "").replace(/^[ \t]*(\/\*+|\/\/+|\*|#) ?/gm, "");
  return oneLine(bare.trim().split(/\n\s*\n|^\s*@\w/m)[0], MAX_DESCRIPTION) || undefined;
}
