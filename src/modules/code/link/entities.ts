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
  | { kind: "external"; name: string };

export const isSymbol = (entity: Entity): entity is SymbolEntity => entity.kind === "symbol";

export const idOf = ({ file, definition }: SymbolEntity): string => symbolId(file, definition.key);

/** The scanned files, as a language may ask about them. Each question is noted, to ask again when its answer changes. */
export interface Project {
  has(file: string): boolean;
  hasFolder(folder: string): boolean;
  outline(file: string): Outline;
  tagged(tag: string): SymbolEntity[];
}

/** How one language finds what an import or a name leads to. */
export interface Resolver {
  /** The module or package that a specifier names, or nothing if it names a file that is not there. */
  locate(specifier: string, file: string, project: Project): Entity | undefined;
  /** A name that a module does not declare itself, such as a submodule, or a name in a package. */
  inside?(holder: Entity, name: string, project: Project): Entity[];
  /** A name that a file neither declares nor imports. */
  around?(file: string, name: string, project: Project): Entity[];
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

export interface Language {
  name: string;
  /** Members are left to the compiler's type checker, and are never guessed by name. */
  checked?: boolean;
  /** An import names a package, so the files that it leads to show only in what is used. */
  importsPackages?: boolean;
  /** A type has an interface's methods without saying so. */
  structural?: boolean;
  /** The project can give methods to a library's types, by traits. */
  extendsLibraries?: boolean;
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
/** Finds the types that have a field of this name, where fields are no symbols. */
export const fieldTag = (language: string, name: string): string => `${language} field ${name}`;
/** Finds the Go structs that embed a type of this name. */
export const embedTag = (name: string): string => `go embeds ${name}`;
/** Finds a method that is declared apart from its type. */
export const receiverTag = (language: string, type: string, name: string): string => `${language} ${type}::${name}`;
