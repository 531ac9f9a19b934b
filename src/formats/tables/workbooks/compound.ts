// The container of Office's older formats (MS-CFB). SheetJS can read one, but follows a damaged link for ever.
import { Buffer } from "node:buffer";

const HEADER = { shift: 30, directory: 48, miniTable: 60, moreTables: 68, tables: 76, end: 512 };
const ENTRY = { nameLength: 64, left: 68, right: 72, child: 76, start: 116, size: 120, end: 128 };
/** A smaller stream lies inside the root's own, in sectors of `MINI_SECTOR`. */
const [MIN_STREAM, MINI_SECTOR] = [4096, 64];

/** The streams at the top of the file, by their names in lower case. Throws where the file is damaged. */
export function streamsOf(file: Buffer): Map<string, () => Buffer> {
  const shift = file.readUInt16LE(HEADER.shift), size = 1 << shift;
  if (shift !== 9 && shift !== 12) throw new Error("its sectors have no valid size");
  const sector = (id: number) => sectorOf(file, size, id + 1);
  const more = chain(file.readInt32LE(HEADER.moreTables), (id) => sector(id).readInt32LE(size - 4));
  const lists = [file.subarray(HEADER.tables, HEADER.end), ...more.map((id) => sector(id).subarray(0, -4))];
  const tables = Buffer.concat(lists), linksPerTable = size / 4;
  const next = (id: number) =>
    sector(tables.readInt32LE(Math.floor(id / linksPerTable) * 4)).readInt32LE(id % linksPerTable * 4);
  const stream = (start: number) => Buffer.concat(chain(start, next).map(sector));

  const directory = stream(file.readInt32LE(HEADER.directory));
  const field = (id: number, name: keyof typeof ENTRY) => directory.readInt32LE(id * ENTRY.end + ENTRY[name]);
  const miniStream = (start: number) => {
    const table = stream(file.readInt32LE(HEADER.miniTable)), all = stream(field(0, "start"));
    return Buffer.concat(chain(start, (id) => table.readInt32LE(id * 4)).map((id) => sectorOf(all, MINI_SECTOR, id)));
  };
  const streams = new Map<string, () => Buffer>(), entries = new Set([field(0, "child")]);
  // A set's loop also visits what is added during it, and nothing twice.
  for (const id of entries) {
    if (id < 0) continue;
    entries.add(field(id, "left")).add(field(id, "right"));
    const [name] = directory.toString("utf16le", id * ENTRY.end, id * ENTRY.end + ENTRY.nameLength).split("\0");
    streams.set(name.toLowerCase(), () => {
      const length = field(id, "size"), bytes = (length < MIN_STREAM ? miniStream : stream)(field(id, "start"));
      if (bytes.length < length) throw new Error("a stream ends early");
      return bytes.subarray(0, length);
    });
  }
  return streams;
}

function sectorOf(bytes: Buffer, size: number, at: number): Buffer {
  if (at < 0 || at * size >= bytes.length) throw new Error("a sector lies past its end");
  return bytes.subarray(at * size, (at + 1) * size);
}

/** A link below 0 ends it. */
function chain(start: number, next: (id: number) => number): number[] {
  const ids = new Set<number>();
  for (let id = start; id >= 0; id = next(id)) {
    if (ids.has(id)) throw new Error("its sectors are linked in a circle");
    ids.add(id);
  }
  return [...ids];
}
