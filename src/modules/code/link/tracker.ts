import { posix } from "node:path";
import type { Definition, Outline, Path } from "../facts.ts";
import type { Project, SymbolEntity } from "./entities.ts";

/** Where the outlines are kept. */
export interface Shelf {
  files(): Iterable<string>;
  outline(file: string): Outline;
  filesTagged(tag: string): string[];
  allTags(): { tag: string; file: string }[];
}

/** An outline, arranged for looking names up. */
export interface Contents {
  outline: Outline;
  byKey: Map<string, Definition>;
  children(parent: string | undefined, name: string): Definition[];
  tagged(tag: string): Definition[];
  bindings: Map<string, [string, Path][]>;
}

/** A resolver tries many extensions for one import, and they share one need. */
export function fileNeed(file: string): string {
  return file.replace(/(\.d)?\.[^./]+$/, "");
}

export function foldersAbove(file: string): string[] {
  const folder = posix.dirname(file);
  return folder === "." || folder === file ? ["."] : [folder, ...foldersAbove(folder)];
}

export const folderNeed = (folder: string): string => `${folder}/`;

/** No file's id starts with "/". */
export const groupNeed = (key: string): string => `/${key}`;

/** Past this many questions, and one more for each file, reading all tags at once is quicker. */
const FEW_TAGS = 50;

/** Answers questions about the project, and notes what each answer rests on: its needs. */
export class Tracker implements Project {
  needs = new Set<string>();
  /** The needs behind each shared value that is not stored yet, by the one need that stands for them. */
  readonly groups = new Map<string, Set<string>>();
  #files: Set<string>;
  #folders?: Set<string>;
  #contents = new Map<string, Contents & { need: string }>();
  #tagged = new Map<string, SymbolEntity[]>();
  #allTags?: Map<string, { file: string }[]>;
  #remembered = new Map<string, { value: unknown; needs: Set<string> }>();

  constructor(private shelf: Shelf) {
    this.#files = new Set(shelf.files());
  }

  has(file: string): boolean {
    this.needs.add(fileNeed(file));
    return this.#files.has(file);
  }

  hasFolder(folder: string): boolean {
    this.needs.add(folderNeed(folder));
    return (this.#folders ??= new Set([...this.#files].flatMap(foldersAbove))).has(folder);
  }

  outline(file: string): Outline {
    return this.contents(file).outline;
  }

  contents(file: string): Contents {
    const contents = this.#arranged(file);
    this.needs.add(contents.need);
    return contents;
  }

  /** The tag is need enough, since a file whose outline changes announces all its tags. */
  tagged(tag: string): SymbolEntity[] {
    this.needs.add(tag);
    return this.#tagged.getOrInsertComputed(
      tag,
      () =>
        this.#filesTagged(tag).flatMap((file) =>
          this.#arranged(file).tagged(tag).map((definition) => ({ kind: "symbol", file, definition }))
        ),
    );
  }

  #filesTagged(tag: string): string[] {
    if (this.#tagged.size < this.#files.size + FEW_TAGS) return this.shelf.filesTagged(tag);
    this.#allTags ??= Map.groupBy(this.shelf.allTags(), ({ tag }) => tag);
    return this.#allTags.get(tag)?.map(({ file }) => file) ?? [];
  }

  #arranged(file: string): Contents & { need: string } {
    return this.#contents.getOrInsertComputed(
      file,
      () => ({ ...arrange(this.shelf.outline(file)), need: fileNeed(file) }),
    );
  }

  /** Computes a value once. Whoever asks for it later takes on the same needs. */
  remember<T>(key: string, compute: () => T): T {
    let known = this.#remembered.get(key);
    if (!known) {
      const outer = this.needs, needs = this.needs = new Set();
      this.#remembered.set(key, known = { value: compute(), needs });
      this.needs = outer;
    }
    for (const need of known.needs) this.needs.add(need);
    return known.value as T;
  }

  /** `remember` for a value that rests on many files: whoever asks takes on one need, which stands for them all. */
  shared<T>(key: string, compute: () => T): T {
    return this.remember(groupNeed(key), () => {
      const value = compute();
      this.groups.set(groupNeed(key), new Set(this.needs));
      this.needs.clear();
      this.needs.add(groupNeed(key));
      return value;
    });
  }
}

function arrange(outline: Outline): Contents {
  const named = Map.groupBy(outline.definitions, ({ name }) => name);
  const tagged = new Map<string, Definition[]>();
  for (const one of outline.definitions) for (const tag of one.tags ?? []) tagged.getOrInsert(tag, []).push(one);
  return {
    outline,
    tagged: (tag) => tagged.get(tag) ?? [],
    byKey: new Map(outline.definitions.map((definition) => [definition.key, definition])),
    children: (parent, name) =>
      named.get(name)?.filter((definition) => definition.parent === parent && !definition.receiver) ?? [],
    bindings: Map.groupBy(outline.bindings, ([name]) => name),
  };
}
