import type { Cell } from "../core/cell.ts";
import * as code from "./code/cells.ts";
import * as documents from "./documents/cells.ts";
import * as memory from "./memory/cells.ts";
import * as sql from "./sql/cells.ts";
import * as utilities from "./utilities/cells.ts";

/** Every built-in cell, for a new process to find its own by name. */
export const CELLS: Cell[] = [code, documents, memory, sql, utilities].flatMap((domain) => Object.values<Cell>(domain));
