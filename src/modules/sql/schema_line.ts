import { clip } from "../../core/json.ts";
import { jsonBytes } from "../../core/reply_size.ts";
import type { Engine, Outline, Relation } from "./engine.ts";
import { takeFitting } from "./sizes.ts";

const MAX_REMARK = 200;
/** For the words that say how many columns were left out. */
const MORE_BYTES = 40;

export function fullName({ schema, name }: Relation): string {
  return schema ? `${schema}.${name}` : name;
}

/** As in: `Album(AlbumId INTEGER PK, Title TEXT, ArtistId INTEGER -> Artist.ArtistId) 347 rows`, in `room` bytes. */
export function schemaLine(
  engine: Engine,
  relation: Relation,
  outline: Outline | { unreadable: string },
  room: number,
): string {
  const spell = (...names: string[]) => names.map((name) => engine.spell(name).replaceAll("\n", "\\n")).join(".");
  // A schema may itself be in a catalog.
  const spellTable = (schema: string | undefined, name: string) => spell(...schema?.split(".") ?? [], name);
  const title = spellTable(relation.schema, relation.name);
  if ("unreadable" in outline) return `${title}: ${clip(outline.unreadable, 1000)}`;

  const group = (names: string[]) => `(${names.map((name) => spell(name)).join(", ")})`;
  const { foreignKeys, rowCount, isEstimate } = outline;
  const columns = outline.columns.map(({ name, type, isKey, remark }) => {
    const targets = foreignKeys.filter(({ columns }) => columns.length === 1 && columns[0] === name)
      .map(({ schema, table, references }) =>
        `-> ${[spellTable(schema, table), ...references.map((name) => spell(name))].join(".")}`
      );
    return words(spell(name), type.replace(/\s+/g, " "), isKey && "PK", ...targets, comment(remark));
  });
  const composite = foreignKeys.filter(({ columns }) => columns.length > 1)
    .map(({ columns, schema, table, references }) =>
      `${group(columns)} -> ${spellTable(schema, table)}${group(references)}`
    );
  const size = relation.isView ? "view" : rowCount !== undefined && `${isEstimate ? "~" : ""}${rowCount} rows`;
  const end = words(size, comment(outline.remark));

  const parts = [...columns, ...composite];
  const shown = takeFitting(parts, room - jsonBytes(title + end) - MORE_BYTES);
  if (shown.length < parts.length) shown.push(`… and ${parts.length - shown.length} more`);
  return words(`${title}(${shown.join(", ")})`, end);
}

function words(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(" ");
}

function comment(remark?: string): string | undefined {
  return remark && `/* ${clip(remark.replace(/\s+/g, " ").replaceAll("*/", "* /").trim(), MAX_REMARK)} */`;
}
