import type { FileMention } from "../index/records.ts";
import type { Related } from "../related.ts";
import type { CodeSymbol } from "../symbols.ts";

export type Renamed = Pick<FileMention, "file" | "token" | "shorthand" | "guessed"> & { newText: string };

/** A rename, before it is checked. */
export interface Plan {
  symbol: CodeSymbol;
  related: Related;
  renamed: Renamed[];
  newName: string;
}

export interface Conflict {
  file: string;
  line?: number;
  message: string;
}
