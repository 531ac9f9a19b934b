// The parts of a workbook, zipped as they are written.
import { invalid } from "../../../../core/errors.ts";
import { quote } from "../../../../core/json.ts";
import { didYouMean } from "../../../../core/near.ts";
import { EXPORTER } from "../../../../formats/tables/formats.ts";
import type { Job } from "../output.ts";
import { Sheet } from "./sheet.ts";
import { checkFormat, Styles } from "./styles.ts";
import { escape, MAIN, PROLOG, SCHEMAS } from "./xml.ts";
import { ZipWriter } from "./zip.ts";

const LINKS = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPES = "application/vnd.openxmlformats";
const SHEET_NAME = /^(?!'|history$)[^\\/?*[\]:\p{Cc}]+(?<!')$/iu;

export async function writeWorkbook({ output, tables, formats }: Job): Promise<void> {
  const names = tables.map(({ name }) => name), paths = names.map((_, at) => `worksheets/sheet${at + 1}.xml`);
  checkSheetNames(names);
  for (const [column, code] of Object.entries(formats)) checkFormat(column, code);
  const zip = new ZipWriter(output);
  const addPart = (path: string, xml: string) => zip.add(path, (text) => text.add(PROLOG + xml));
  await addPart("[Content_Types].xml", contentTypes(paths));
  await addPart("_rels/.rels", links([["officeDocument", "xl/workbook.xml"]]));
  await addPart(
    "xl/_rels/workbook.xml.rels",
    links([...paths.map((path) => ["worksheet", path]), ["styles", "styles.xml"]]),
  );

  const styles = new Styles(), ranges: string[] = [], allColumns: string[] = [];
  const formatOf = new Map(Object.entries(formats).map(([column, code]) => [column.toLowerCase(), code]));
  for (const [at, table] of tables.entries()) {
    await zip.add(`xl/${paths[at]}`, async (text) => {
      let sheet: Sheet;
      await table.read((columns) => {
        allColumns.push(...columns);
        if (at === tables.length - 1) refuseUnknownColumns(Object.keys(formats), allColumns);
        sheet = new Sheet(columns, columns.map((name) => formatOf.get(name.toLowerCase())), styles, text);
        return (row) => sheet.add(row);
      });
      ranges.push(sheet!.end());
    });
  }
  await addPart("xl/styles.xml", styles.xml());
  await addPart("xl/workbook.xml", workbook(names, ranges));
  zip.end();
}

function checkSheetNames(names: string[]): void {
  const wrong = names.find((name) => name.length > 31 || !SHEET_NAME.test(name));
  if (wrong !== undefined) {
    throw invalid(
      `A sheet cannot be named ${quote(wrong)}`,
      "Use 1 to 31 characters, with none of \\ / ? * [ ] : and no ' at either end. Excel keeps History for itself",
    );
  }
  const lower = names.map((name) => name.toLowerCase()), twin = lower.find((name, at) => lower.indexOf(name) < at);
  if (twin) throw invalid(`Two sheets are named ${quote(twin)}`, "Rename one");
}

function refuseUnknownColumns(formatted: string[], columns: string[]): void {
  const known = new Set(columns.map((name) => name.toLowerCase()));
  const unknown = formatted.find((name) => !known.has(name.toLowerCase()));
  if (unknown === undefined) return;
  throw invalid(`formats has ${quote(unknown)}, which is no column`, didYouMean(unknown, columns, "Name it with AS"));
}

function links(targets: string[][]): string {
  const all = targets.map(([type, to], at) =>
    `<Relationship Id="rId${at + 1}" Type="${LINKS}/${type}" Target="${to}"/>`
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${all.join("")}</Relationships>`;
}

function contentTypes(sheets: string[]): string {
  const parts = [["workbook.xml", "sheet.main"], ["styles.xml", "styles"], ...sheets.map((path) => [path, "worksheet"])]
    .map(([path, type]) =>
      `<Override PartName="/xl/${path}" ContentType="${TYPES}-officedocument.spreadsheetml.${type}+xml"/>`
    );
  return `<Types xmlns="${SCHEMAS}/package/2006/content-types">` +
    `<Default Extension="rels" ContentType="${TYPES}-package.relationships+xml"/>` +
    `<Default Extension="xml" ContentType="application/xml"/>${parts.join("")}</Types>`;
}

function workbook(names: string[], ranges: string[]): string {
  const sheets = names.map((name, at) => `<sheet name="${escape(name)}" sheetId="${at + 1}" r:id="rId${at + 1}"/>`);
  // Spreadsheets find each sheet's filter by this name.
  const filters = names.map((name, at) =>
    `<definedName name="_xlnm._FilterDatabase" localSheetId="${at}" hidden="1">` +
    `'${escape(name.replaceAll("'", "''"))}'!${ranges[at]}</definedName>`
  );
  return `<workbook xmlns="${MAIN}" xmlns:r="${LINKS}"><fileVersion appName="${EXPORTER}"/>` +
    `<bookViews><workbookView/></bookViews>` +
    `<sheets>${sheets.join("")}</sheets><definedNames>${filters.join("")}</definedNames></workbook>`;
}
