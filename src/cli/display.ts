import stringWidth from "string-width";
import { isRecord } from "../core/json.ts";
import { printable } from "./printable.ts";

/** A result for a person: rows as a table, long text as it is, and the other fields one to a line. */
export function display(result: Record<string, unknown>): string {
  const { columns, rows, ...rest } = result;
  const isTable = Array.isArray(columns) && Array.isArray(rows);
  const fields = Object.entries(isTable ? rest : result).filter(([, value]) => value !== undefined);
  return [...isTable ? [table(columns, rows)] : [], ...fields.map(([name, value]) => field(name, value))].join("\n");
}

function field(name: string, value: unknown): string {
  if (Array.isArray(value) && value.length && value.every(isRecord)) {
    const columns = [...new Set(value.flatMap(Object.keys))];
    return `${name}:\n${table(columns, value.map((row) => columns.map((column) => row[column] ?? "")))}`;
  }
  if (name === "notes" && Array.isArray(value)) {
    return value.map((note) => `note: ${printable(String(note))}`).join("\n");
  }
  const text = printable(typeof value === "string" ? value : JSON.stringify(value));
  return `${name}:${text.includes("\n") ? "\n" : " "}${text}`;
}

function table(columns: string[], rows: object[]): string {
  const values = [columns, ...rows.map(Object.values)];
  const texts = values.map((row) => row.map(cellText));
  const widths = columns.map((_, at) => texts.reduce((most, row) => Math.max(most, stringWidth(row[at])), 0));
  const lines = texts.map((row, line) =>
    row.map((text, at) => {
      const padding = " ".repeat(widths[at] - stringWidth(text));
      return typeof values[line][at] === "number" ? padding + text : text + padding;
    }).join("  ").trimEnd()
  );
  return lines.toSpliced(1, 0, widths.map((width) => "─".repeat(width)).join("  ")).join("\n");
}

function cellText(value: unknown): string {
  if (value === null) return "NULL";
  const text = typeof value === "string" ? value : JSON.stringify(value);
  return printable(text).replaceAll("\n", "\\n").replaceAll("\t", "\\t");
}
