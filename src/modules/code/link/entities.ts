import { type Definition, type Facts, type Outline, symbolId } from "../facts.ts";

export interface SymbolEntity {
  kind: "symbol";
  file: string;
  definition: Definition;
}

/** What a name can lead to. A `package` is a folder or a Java package: a prefix of names, with no file of its own. */
export type Entity =
  | SymbolEntity
  | { kind: "module"; file: string }
  | { kind: "package"; name: string }
  /** One that is `undeclared` is not known to be a dependency. */
  | { kind: "external"; name: string; undeclared?: boolean };

export const isSymbol = (entity: Entity): entity is SymbolEntity => entity.kind === "symbol";

/** Whether it is a library's. Any dotted name that Java does not find is taken for a package. */
export const isOutside = (entity?: Entity): entity is Entity & { name: string } =>
  entity?.kind === "external" || entity?.kind === "package";

export const idOf = ({ file, definition }: SymbolEntity): string => symbolId(file, definition.key);

/** The scanned files, as a language may ask about them. Each question is noted, to ask again when its answer changes. */
export interface Project {
  has(file: string): boolean;
  hasFolder(folder: string): boolean;
  outline(file: string): Outline;
  tagged(tag: string): SymbolEntity[];
}

/** A declaration file, and the JavaScript file whose exports it describes. */
export interface Typing {
  types: string;
  code: string;
}

/** How one language finds what an import or a name leads to. */
export interface Resolver {
  /** The module or package that a specifier names, or nothing if it names a file that is not there. */
  locate(specifier: string, file: string, project: Project): Entity | undefined;
  /** A name that a module does not declare itself, such as a submodule, or a name in a package. */
  inside?(holder: Entity, name: string, project: Project): Entity[];
  /** A name that a file neither declares nor imports. */
  around?(file: string, name: string, project: Project): Entity[];
  /** The modules in which to look for a name that is not in a file's scope. */
  root?(file: string, project: Project): Entity[];
  /** For a declaration file: itself with the JavaScript beside it, and its package's two entry points. */
  typings?(file: string, project: Project): Typing[];
  /** A name that is found nowhere. Left out, it is taken to be external. */
  unknown?(name: string): Entity;
}

/** The files that configure a project, such as tsconfig.json and go.mod. Paths are real, with `/`. */
export interface Settings {
  /** The ids of the manifests that have this name. */
  named(name: string): string[];
  /** Reads a file inside the roots. From then on, a change to it links everything again. */
  read(path: string): string | undefined;
  pathOf(id: string): string;
  idOf(path: string): string | undefined;
}

/** What a method of a library's container gives: the container again, one of its items, or a list of something. */
export type Gives = "same" | "first" | "value" | "firsts" | "values" | "entries" | "numbered" | "others" | "unknown";

export interface Dispatch {
  /** The type is known to be an interface. */
  isSure: boolean;
  /** The method's signature, if it is a standard one. */
  types?: string;
  /** The package that declares the type. */
  from: string;
}

/** The little that is known of a language's own library, which is never read. Names are dotted from their package. */
export interface Library {
  /** Whether all that a function gives, or all that an instance of a type holds, is the library's too. */
  isPlain(name: string, isInstance: boolean): boolean;
  /** Captures the type that a function makes. */
  makers?: RegExp;
  /** The generic types that have only members of their own. Any other may pass for its argument. */
  containers?: RegExp;
  /** The types whose arguments are a key and a value. */
  maps?: RegExp;
  gives?: Map<string, Gives>;
  /** Members that any type has without declaring them, and that give that type again. */
  keeps?: RegExp;
  /** Where a call of a library's method may run the project's, because the type is an interface or may be one. */
  dispatch?(type: string, method: string): Dispatch | undefined;
  /** Where a value may be of several types: whether this one has the member. */
  has?(type: string, member: string): boolean;
}

export interface Language {
  name: string;
  /** Members are left to the compiler's type checker, and are never guessed by name. */
  checked?: boolean;
  /** Nothing is resolved: a name may mean any symbol that has it. */
  byName?: boolean;
  /** An import names a package, so the files that it leads to show only in what is used. */
  importsPackages?: boolean;
  /** A type has an interface's methods without saying so. */
  structural?: boolean;
  /** The project can give methods to a library's types, by traits. */
  extendsLibraries?: boolean;
  library?: Library;
  /** Words that cannot name a symbol. */
  reserved: Set<string>;
  read(file: string, text: string): Facts;
  resolver(settings: Settings): Resolver;
}

export function moduleAt(candidates: string[], project: Project): Entity | undefined {
  const file = candidates.find((candidate) => project.has(candidate));
  return file === undefined ? undefined : { kind: "module", file };
}

/** Finds a member wherever its receiver is not known. */
export const memberTag = (language: string, name: string): string => `${language} .${name}`;
/** Finds any symbol, in a language that is read by name. */
export const nameTag = (language: string, name: string): string => `${language} ${name}`;
/** Finds the methods of this name that a Go interface asks for. */
export const wantedTag = (name: string): string => `go wants ${name}`;
export const aliasTag = (name: string): string => `go alias ${name}`;
/** Finds the code that makes names from this beginning, as `getattr(self, "visit_" + kind)` does. */
export const prefixTag = (language: string, prefix: string): string => `${language} prefix ${prefix}`;
/** Finds the Go structs that embed a type of this name. */
export const embedTag = (name: string): string => `go embeds ${name}`;
/** Finds a method that is declared apart from its type. */
export const receiverTag = (language: string, type: string, name: string): string => `${language} ${type}::${name}`;
