// A b-tree built from entries that come in order: https://sqlite.org/fileformat2.html#b_tree_pages
import { readVarint, varintLength, viewOf, writeVarint } from "./bytes.ts";
import { PAGE, type PageFile } from "./page_file.ts";

const PAGE_TYPES = { table: { leaf: 13, inner: 5 }, index: { leaf: 10, inner: 2 } };
const [LEAF_HEADER, INNER_HEADER] = [8, 12];
/** How much of a row stays on its leaf. */
const [MIN_LOCAL, MAX_LOCAL] = [Math.floor((PAGE - 12) * 32 / 255) - 23, PAGE - 35];

/** A page, and the key that parts it from the next. */
interface Child {
  page: number;
  divider: Uint8Array;
}

export class Tree {
  /** The entries of the page that is being filled. */
  #entries = new Uint8Array(PAGE);
  #starts = new Uint16Array(PAGE / 4);
  #count = 0;
  #end = 0;
  #leaves: Child[] = [];
  #rows = 0;
  #page = new Uint8Array(PAGE);

  constructor(private file: PageFile, private kind: "table" | "index") {}

  /** Adds the entries that start in the first `length` bytes, and gives where the last of them ends. */
  add(bytes: Uint8Array, length = bytes.length): number {
    const isTable = this.kind === "table";
    // Entries are copied together, once the leaf is full.
    let at = 0, copied = 0;
    while (at < length) {
      const size = readVarint(bytes, at), lead = varintLength(size) + (isTable ? varintLength(this.#rows + 1) : 0);
      const local = size > MAX_LOCAL ? this.#overflow(bytes.subarray(at, at + lead + size), lead) : lead + size;
      if (LEAF_HEADER + 2 * (this.#count + 1) + this.#end + local > PAGE) {
        this.#copy(bytes, copied, copied = at);
        this.#endLeaf();
      }
      this.#take(local);
      if (size > MAX_LOCAL) this.#copy(bytes, copied, at + local), copied = at + lead + size;
      at += lead + size;
      this.#rows++;
    }
    this.#copy(bytes, copied, at);
    return at;
  }

  finish(root: number): void {
    let top = this.#layOut(), level = this.#leaves;
    while (level.length) {
      const children = [...level, { page: this.file.add(top), divider: new Uint8Array() }];
      const longest = level.reduce((most, { divider }) => Math.max(most, divider.length), 0);
      // Even shares leave no page with one child alone.
      const pages = Math.ceil(children.length / Math.floor((PAGE - INNER_HEADER) / (longest + 6)));
      const bound = (page: number) => Math.floor(page * children.length / pages);
      level = [];
      for (let page = 0; page < pages; page++) {
        const own = children.slice(bound(page), bound(page + 1)), last = own.pop()!;
        for (const { page, divider } of own) {
          const at = this.#take(4 + divider.length);
          viewOf(this.#entries).setUint32(at, page);
          this.#entries.set(divider, at + 4);
        }
        top = this.#layOut(last.page);
        if (page < pages - 1) level.push({ page: this.file.add(top), divider: last.divider });
      }
    }
    this.file.replace(root, top);
  }

  #copy(bytes: Uint8Array, start: number, end: number): void {
    this.#entries.set(bytes.subarray(start, end), this.#end - (end - start));
  }

  #take(size: number): number {
    const start = this.#starts[this.#count++] = this.#end;
    this.#end += size;
    return start;
  }

  /** A table's leaves are parted by the last row's id. An index's last entry itself moves up. */
  #endLeaf(): void {
    let divider = new Uint8Array(varintLength(this.#rows));
    if (this.kind === "table") writeVarint(divider, 0, this.#rows);
    else {
      divider = this.#entries.slice(this.#starts[--this.#count], this.#end);
      this.#end -= divider.length;
    }
    this.#leaves.push({ page: this.file.add(this.#layOut()), divider });
  }

  /** Empties `entries` into a page, which is good until the next one. Only an inner page has a `lastChild`. */
  #layOut(lastChild = 0): Uint8Array {
    const page = this.#page.fill(0), view = viewOf(page);
    const content = PAGE - this.#end, pointers = lastChild ? INNER_HEADER : LEAF_HEADER;
    page[0] = PAGE_TYPES[this.kind][lastChild ? "inner" : "leaf"];
    view.setUint16(3, this.#count);
    view.setUint16(5, content);
    view.setUint32(8, lastChild);
    for (let at = 0; at < this.#count; at++) view.setUint16(pointers + 2 * at, content + this.#starts[at]);
    page.set(this.#entries.subarray(0, this.#end), content);
    this.#count = this.#end = 0;
    return page;
  }

  /** Moves the end of a long row to pages of its own, with the first one's number in its place. Gives its new size. */
  #overflow(entry: Uint8Array, lead: number): number {
    const part = PAGE - 4, surplus = MIN_LOCAL + (entry.length - lead - MIN_LOCAL) % part;
    const kept = lead + (surplus <= MAX_LOCAL ? surplus : MIN_LOCAL), first = this.file.numberAfter(0);
    for (let at = kept; at < entry.length; at += part) {
      const page = this.#page.fill(0);
      viewOf(page).setUint32(0, at + part < entry.length ? this.file.numberAfter(1) : 0);
      page.set(entry.subarray(at, at + part), 4);
      this.file.add(page);
    }
    viewOf(entry).setUint32(kept, first);
    return kept + 4;
  }
}
