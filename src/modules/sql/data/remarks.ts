// What a reply says of how its data files were read.
import { quote } from "../../../core/json.ts";
import { type Column, setting, type Table } from "../../../formats/tables/table.ts";
import type { Outline } from "../engine.ts";
import { type Held, isNeeded, type Need } from "./spec.ts";

type Described = Pick<Held, "spec" | "about">;

/** What was skipped or changed, where it concerns a column that may be used. */
function factsOn({ spec, about }: Described, need: Need): string[] {
  return (about?.notes ?? []).filter(({ column }) => !column || isNeeded(column, need)).map(({ text, options }) =>
    `${spec.name}: ${text}${options && "source" in spec ? `: ${setting(spec.source, options)}` : ""}`
  );
}

export function notesOn(table: Described, need: Need): string[] {
  const { columns = [], rowDoubts = [] } = table.about ?? {};
  const doubts = [
    ...rowDoubts.map(({ reason }) => `Some rows are in doubt: ${reason}`),
    ...columns.flatMap(({ name, doubt }) =>
      doubt && isNeeded(name, need) ? [`${quote(name)} is text in doubt: ${doubt.reason}`] : []
    ),
  ];
  return [...doubts.map((text) => `${table.spec.name}: ${text}`), ...factsOn(table, need)];
}

export function outlineFrom(table: Described & { about: Table }): Outline {
  const { columns, rowCount, rowDoubts } = table.about;
  return {
    columns: columns.map((column) => ({ name: column.name, type: column.type, remark: remarkOn(column) })),
    foreignKeys: [],
    rowCount,
    remark: rowDoubts.map(({ reason }) => `in doubt: ${reason}`).join("; ") || undefined,
    notes: factsOn(table, {}),
  };
}

export function remarkOn({ doubt, boolean, unit }: Column): string | undefined {
  if (doubt) return `in doubt: ${doubt.reason}`;
  return boolean ? "boolean" : unit === "%" ? "% as a fraction" : unit;
}
