import type { Clue, Path } from "../facts.ts";
import { UNKNOWN } from "./clues.ts";

/** A local name: one that stands for a path, as an import does, or a variable. */
export interface Local {
  path?: Path;
  value?: Clue;
  /** The type that a Python variable is annotated with. */
  declared?: Clue;
  /** It belongs to a Python class's body, which the bodies of its methods cannot see. */
  shallow?: boolean;
}

/** The local names around a walk. */
export class Scopes {
  /** Whether `shallow` names are out of sight. */
  deep = false;
  protected scopes: Map<string, Local>[] = [];

  scoped(walk: () => void): void {
    this.scopes.push(new Map());
    walk();
    this.scopes.pop();
  }

  local(name: string, local: Local): void {
    this.scopes.at(-1)?.set(name, local);
  }

  variable(name: string, value: Clue = UNKNOWN): void {
    this.local(name, { value });
  }

  lookUp(name: string): Local | undefined {
    for (let index = this.scopes.length - 1; index >= 0; index--) {
      const local = this.scopes[index].get(name);
      if (local && !(this.deep && local.shallow)) return local;
    }
  }
}
