export const PAGE = 16_384;
const PAGES_A_WRITE = 64;
/** SQLite keeps the page that starts at 1 GB for its locks. */
const LOCK_PAGE = 2 ** 30 / PAGE + 1;
const PAGE_COUNT_AT = 28;

/** A database file that grows a page at a time. Pages are numbered from 1. */
export class PageFile {
  #file: Deno.FsFile;
  #buffer = new Uint8Array(PAGES_A_WRITE * PAGE);
  #held = 0;
  #count: number;

  constructor(path: string) {
    this.#file = Deno.openSync(path, { read: true, write: true });
    this.#count = this.#file.statSync().size / PAGE;
  }

  /** The number that a page will get after `before` others have been added. */
  numberAfter(before: number): number {
    const number = this.#count + 1 + before;
    return this.#count < LOCK_PAGE && number >= LOCK_PAGE ? number + 1 : number;
  }

  add(page: Uint8Array): number {
    if (this.#count + 1 === LOCK_PAGE) this.#hold(new Uint8Array(PAGE));
    return this.#hold(page);
  }

  replace(number: number, page: Uint8Array): void {
    writeAt(this.#file, page, (number - 1) * PAGE);
  }

  finish(): void {
    this.#flush();
    const count = new Uint8Array(4);
    new DataView(count.buffer).setUint32(0, this.#count);
    writeAt(this.#file, count, PAGE_COUNT_AT);
  }

  close(): void {
    this.#file.close();
  }

  #hold(page: Uint8Array): number {
    if (this.#held === PAGES_A_WRITE) this.#flush();
    this.#buffer.set(page, this.#held++ * PAGE);
    return ++this.#count;
  }

  #flush(): void {
    writeAt(this.#file, this.#buffer.subarray(0, this.#held * PAGE), (this.#count - this.#held) * PAGE);
    this.#held = 0;
  }
}

export function writeAt(file: Deno.FsFile, bytes: Uint8Array, position: number): void {
  file.seekSync(position, Deno.SeekMode.Start);
  for (let done = 0; done < bytes.length;) done += file.writeSync(bytes.subarray(done));
}
