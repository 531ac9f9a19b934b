// What reading one file yields, in every language. Facts depend on that file's text alone, so they keep until it changes.

/** What a name may stand for where it is written. One name can be both a value and a type. */
export const Meaning = { value: 1, type: 2, namespace: 4, field: 8, any: 15 } as const;

export type SymbolType = "function" | "class" | "interface" | "type" | "variable";
export type Relationship = "calls" | "references" | "extends" | "implements" | "overrides" | "imports" | "exports";

/** Names to follow one after another, from an imported module or else from the file's own scope. */
export interface Path {
  module?: string;
  /** The key of the symbol of this file that holds the first name, where the file's scope would not find that. */
  parent?: string;
  names: string[];
}

/**
 * How to work out a value's type once other files are known: a kind, a detail, and the clues that it builds on. A
 * number stands for that entry of the file's `clues`.
 */
export type Clue =
  | number
  | ["unknown", null]
  | ["named", Path]
  | ["member", string, Clue]
  /** A call of the value, or of its method of that name. */
  | ["call", string | null, Clue]
  /** One place of a tuple. */
  | ["part", number, Clue]
  /** A value of a type, with its type arguments. */
  | ["instance", null, Clue, ...Clue[]]
  /** The type of a value. */
  | ["type", null, Clue]
  | ["builtin", string, ...Clue[]]
  /** A value of a type that has fields and no name. */
  | ["record", string[], ...Clue[]]
  /** The holder's type argument of that index, or else its bound. */
  | ["parameter", number, Clue]
  /** The first if that is of the project's types, or else the second. */
  | ["narrowed", null, Clue, Clue]
  | ["either", null, ...Clue[]];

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
  /** Modules all of whose names its body brings in. */
  stars?: Path[];
  /** The type that a Go or Rust method belongs to, which may be in another file. */
  receiver?: Path;
  /** A class's supertypes, or the trait that a Rust method implements. */
  bases?: Path[];
  /** Other packages' interfaces that a Go type's file gives it for, as in `var _ fs.StatFS = Disk{}`. */
  asserts?: Path[];
  /** What a variable holds, what a function returns, or what a type is made of. */
  holds?: Clue;
  /** It is a function that is read like a field. */
  getter?: boolean;
  /** It only announces a function that is defined elsewhere, as in a C header. */
  prototype?: boolean;
  /** It is a field that only an assignment declares, and so its token is also a use of a base's field. */
  assigned?: boolean;
  /** The fewest and the most arguments of a call through a value. */
  takes?: [fewest: number, most?: number];
  /** A Go method's parameter and result types, or the type that an alias stands for, without their packages. */
  types?: string;
  /** Only files whose id starts with this can name it, besides its own. */
  seenIn?: string;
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
  /** The number of the clue to the value that the names follow. */
  on?: number;
  /** The same, for a value whose member the first name is only if it has one: `a` in `T{a: 1}`, or an inherited name. */
  inside?: number;
  /** It may not be a name at all. */
  guessed?: boolean;
  /** A macro's text, whose first name may be one in scope wherever that text ends up. */
  open?: boolean;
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
  /** Set where only the name is known: the kinds of symbol that it may mean. The targets are then just the likely ones. */
  meaning?: number;
  /** It may also mean a member of this name that is not among the targets or, with no `meaning`, any symbol. */
  open?: boolean;
  /** It starts a path, as no member does. */
  leads?: boolean;
  /** It names a method of a library's interface, which the targets implement. No rename may change it. */
  dispatched?: boolean;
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
  clues?: Clue[];
  /** Strings that may be names, in a file that looks names up as it runs. */
  doubts?: Token[];
  imports: Import[];
  /** The import statements, with the names that each brings in. */
  importLines: { span: [start: number, end: number]; names: string[] }[];
  /** The lines of Python's `if __name__ == "__main__"`, which no import runs. */
  scriptLines?: [first: number, last: number];
  /** Effects that show in the text alone, with their owner's key. */
  effects: [owner: string | undefined, effect: string][];
  /** Member names that only the type checker can resolve. */
  members: string[];
  /** Names that may be members as keys: strings, and the keys of object literals. */
  keys?: string[];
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
