// What reading one file yields, in every language. Facts depend on that file's text alone, so they keep until it changes.

/** What a name may stand for where it is written. One name can be both a value and a type. */
export const Meaning = { value: 1, type: 2, namespace: 4, field: 8, any: 15 } as const;

export type SymbolType = "function" | "class" | "interface" | "type" | "variable";
export type Relationship = "calls" | "references" | "extends" | "implements" | "overrides" | "imports" | "exports";

/** Names to follow one after another, from an imported module or else from the file's own scope. */
export interface Path {
  module?: string;
  names: string[];
}

/** A symbol as other files see it. It has no position, so that most edits leave it unchanged. */
export interface Definition {
  /** Its id without the file: `Door.open`, or `parse#2`. */
  key: string;
  name: string;
  type: SymbolType;
  meaning: number;
  /** The key of the symbol that holds it. */
  parent?: string;
  /** It is reached through a value, as a method is, and not through a namespace. */
  member?: boolean;
  /** It is declared inside a function, and only code there can name it. */
  local?: boolean;
  /** Code inside it can name its children without a prefix. */
  encloses?: boolean;
  /** The type that a Go or Rust method belongs to, which may be in another file. */
  receiver?: Path;
  /** A class's supertypes, or the trait that a Rust method implements. */
  bases?: Path[];
  /** A variable's declared type. */
  holds?: Path;
  /** How many arguments it takes, where that tells overloads apart. */
  arity?: number;
  /** The language or its library finds it by this very name, as with `main`. */
  pinned?: boolean;
  /** It says that it overrides or implements something. */
  overrides?: boolean;
  /** Keys under which files that do not import it can find it. */
  tags?: string[];
}

export interface Outline {
  definitions: Definition[];
  /** Names that the file offers for something else: its exports, or in other languages its imports. */
  bindings: [name: string, path: Path][];
  /** Modules all of whose names it offers. */
  stars: Path[];
  /** Its Java or Go package. */
  package?: string;
}

/** A name as it stands in the source. */
export type Token = [line: number, column: number, text: string];

export interface Metadata {
  line: number;
  endLine: number;
  lineCount: number;
  exported: boolean;
  signature: string;
  description?: string;
  params?: string[];
  returnType?: string;
  async?: boolean;
  complexity?: number;
  cognitive?: number;
  maxNesting?: number;
  loopCount?: number;
}

/** Where a symbol is written. */
export interface Site {
  key: string;
  /** Its name, in each overload. */
  tokens: Token[];
  /** Its name is also a key, as in `const { total } = cart`. */
  shorthand?: Shorthand;
  /** Its source, from its leading comment on, as offsets. */
  span: [start: number, end: number];
  metadata: Metadata;
}

/**
 * How a renamed token must be spelled. In `{ total }` one token is both a key and a variable: `value` renames the
 * variable and `key` the key.
 */
export type Shorthand = "value" | "key";

export interface Use extends Path {
  /** The written tokens, which belong to the last of `names`. Earlier names come from an import or a declared type. */
  tokens: Token[];
  /** The key of the nearest symbol around it. */
  owner?: string;
  relationship: Relationship;
  meaning: number;
  shorthand?: Shorthand;
  arity?: number;
  /** The names follow a value whose type is declared, guessed from its initializer, or not known at all. */
  receiver?: "declared" | "inferred" | "unknown";
  /** A type whose member the first name is, if it has one. With `Meaning.field` the name is a key, as in `T{a: 1}`. */
  inside?: Path;
  /** It may not be a name at all. */
  guessed?: boolean;
  /** It is the `f` of `f[x]()`, which is a call only if `f` is a function. */
  indexed?: boolean;
}

/** One token, and what it refers to. */
export interface Mention {
  token: Token;
  owner?: string;
  relationship: Relationship;
  /** Symbol ids. With none, the receiver's type is not known. */
  targets: string[];
  guessed?: boolean;
  shorthand?: Shorthand;
  /** The token declares this member, which overrides or implements the targets. */
  declares?: string;
  /** It declares that in an object literal. */
  literal?: boolean;
  /** What kinds of symbol a guess may mean. */
  meaning?: number;
}

export interface Import extends Path {
  dynamic?: boolean;
}

export interface Facts {
  outline: Outline;
  sites: Site[];
  uses: Use[];
  /** Uses that the file settles by itself. Their targets are keys. */
  resolved?: Mention[];
  imports: Import[];
  /** The import statements, with the names that each brings in. */
  importLines: { span: [start: number, end: number]; names: string[] }[];
  /** Effects that show in the text alone, with their owner's key. */
  effects: [owner: string | undefined, effect: string][];
  /** Member names that only the type checker can resolve. */
  members: string[];
  /** The text that decides the file's types. While it stays the same, so do the types in files that import it. */
  shape?: string;
  /** It changes types in files that do not import it: everywhere, or in its own project. */
  ambient?: "global" | "augments";
  /** The first syntax error. */
  error?: string;
}

export function isField({ member, type }: Definition): boolean {
  return Boolean(member) && type === "variable";
}

export function symbolId(file: string, key?: string): string {
  return key === undefined ? file : `${file}:${key}`;
}

/** A member that is no symbol of the graph gets an id that starts with "/", so that a family can be joined through it. */
export function isSymbolId(id: string): boolean {
  return !id.startsWith("/");
}

/** Starts the id of a member of an installed package, or of the standard library. */
export const OUTSIDE = "//";
