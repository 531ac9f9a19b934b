import type { Language } from "../link/entities.ts";
import { readTypeScript } from "./read.ts";
import { ModuleResolver } from "./resolve.ts";

const RESERVED = `await break case catch class const continue debugger default delete do else enum export extends false
  finally for function if implements import in instanceof interface let new null package private protected public return
  static super switch this throw true try typeof var void while with yield`;

export const typescript: Language = {
  name: "typescript",
  checked: true,
  reserved: new Set(RESERVED.split(/\s+/)),
  read: readTypeScript,
  resolver: (settings) => new ModuleResolver(settings),
};
