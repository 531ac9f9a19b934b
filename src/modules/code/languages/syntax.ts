// Parses with tree-sitter into plain objects, since each look at one of its own nodes is a call into WebAssembly.
import { Language as Grammar, Parser, Query, type TreeCursor } from "web-tree-sitter";
import runtime from "web-tree-sitter/web-tree-sitter.wasm" with { type: "bytes" };
import { lazy } from "../../../core/module.ts";

export class Syntax {
  readonly children: Syntax[] = [];
  /** Its place among its siblings. */
  readonly index: number;

  constructor(
    readonly type: string,
    /** What it is to its parent, such as `name` or `body`. */
    readonly role: string | null,
    readonly start: number,
    readonly end: number,
    readonly parent: Syntax | undefined,
    private source: string,
  ) {
    this.index = parent?.children.length ?? 0;
  }

  get text(): string {
    return this.source.slice(this.start, this.end);
  }

  field(role: string): Syntax | undefined {
    return this.children.find((child) => child.role === role);
  }

  fields(role: string): Syntax[] {
    return this.children.filter((child) => child.role === role);
  }

  ofType(...types: string[]): Syntax[] {
    return this.children.filter((child) => types.includes(child.type));
  }

  /** Each match in its text, or in a part of that, as a name of its own. */
  pieces(pattern: RegExp, from = this.start, to = this.end): Syntax[] {
    return [...this.source.slice(from, to).matchAll(pattern)].map(({ index, 0: { length } }) =>
      new Syntax("identifier", null, from + index, from + index + length, this, this.source)
    );
  }

  /** The innermost node that spans just this text, or one around `inside` that does. */
  at({ start, end }: { start: number; end: number }, inside?: Syntax): Syntax {
    let [low, high] = [0, this.children.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.children[middle].start <= start) low = middle;
      else high = middle - 1;
    }
    const child = this.children[low];
    return child && child !== inside && child.start <= start && child.end >= end
      ? child.at({ start, end }, inside)
      : this;
  }

  /** The children that are code. */
  get parts(): Syntax[] {
    return this.children.some(isComment) ? this.children.filter((child) => !isComment(child)) : this.children;
  }
}

const isComment = ({ type }: Syntax) => type.endsWith("comment");

/** One match of a query: where each of its captures is. */
export type Match = { name: string; start: number; end: number }[];

export interface Parsed {
  root: Syntax;
  matches: Match[];
  /** Where the first syntax error is. */
  fault?: { offset: number; message: string };
}

const start = lazy(() => Parser.init({ wasmBinary: runtime, locateFile: (name: string) => name }));

export async function parserFor(wasm: Uint8Array, querySource?: string): Promise<(text: string) => Parsed> {
  await start();
  const grammar = await Grammar.load(wasm), parser = new Parser().setLanguage(grammar);
  const copy = copier(grammar);
  const query = querySource ? new Query(grammar, querySource) : undefined;
  return (text) => {
    // The grammars know no lone CR. The length stays, and so does every offset.
    const plain = text.replace(/\r(?!\n)/g, "\n");
    const tree = parser.parse((offset) => pieceOf(plain, offset))!, cursor = tree.walk();
    try {
      let node = tree.rootNode;
      while (!node.isError && node.children.some((child) => child.hasError)) {
        node = node.children.find((child) => child.hasError)!;
      }
      const message = node.isMissing ? `'${node.type}' expected` : "unexpected text";
      const matches = query?.matches(tree.rootNode).map(({ captures }) =>
        captures.map(({ name, node }) => ({ name, start: node.startIndex, end: node.endIndex }))
      ) ?? [];
      return {
        root: copy(cursor, text),
        matches,
        fault: node.hasError ? { offset: node.startIndex, message } : undefined,
      };
    } finally {
      cursor.delete();
      tree.delete();
    }
  };
}

/** Left to itself the parser reads fixed pieces, and takes a surrogate pair that is cut in two for an error. */
function pieceOf(text: string, offset: number): string {
  const end = offset + 4096;
  return text.slice(offset, text.codePointAt(end - 1)! > 0xffff ? end + 1 : end);
}

/** Asks the cursor as little as it can: each question is a call into WebAssembly. */
function copier(grammar: Grammar): (cursor: TreeCursor, text: string) => Syntax {
  const kinds = new Map<number, { type: string; isNamed: boolean; hasOperator: boolean }>();
  const kindOf = (id: number) => {
    const type = grammar.types[id] || "ERROR";
    return {
      type,
      isNamed: type === "ERROR" || grammar.nodeTypeIsNamed(id),
      hasOperator: /binary|unary|operator/.test(type),
    };
  };
  return (cursor, text) => {
    const copy = (type: string, hasOperator: boolean, parent?: Syntax): Syntax => {
      const node = new Syntax(type, cursor.currentFieldName, cursor.startIndex, cursor.endIndex, parent, text);
      if (!cursor.gotoFirstChild()) return node;
      do {
        const kind = kinds.getOrInsertComputed(cursor.nodeTypeId, kindOf);
        // Punctuation and keywords are left out, but for operators.
        if (kind.isNamed || (hasOperator && cursor.currentFieldName === "operator")) {
          node.children.push(copy(kind.type, kind.hasOperator, node));
        }
      } while (cursor.gotoNextSibling());
      cursor.gotoParent();
      return node;
    };
    return copy(cursor.nodeType, false);
  };
}
