const BLOCK = 512;

/** Numbers in order, for a window that gains and loses a few between one question and the next. */
export class Ranks {
  #blocks: number[][] = [];
  /** The block that answered last, and how many numbers lie before it. The next answer is near. */
  #near = 0;
  #before = 0;

  constructor(sorted: Float64Array) {
    for (let at = 0; at < sorted.length; at += BLOCK) this.#blocks.push([...sorted.subarray(at, at + BLOCK)]);
  }

  add(value: number): void {
    if (!this.#blocks.length) return void this.#blocks.push([value]);
    const [index, block, at] = this.#find(value);
    block.splice(at, 0, value);
    if (index < this.#near) this.#before++;
    if (block.length < 2 * BLOCK) return;
    this.#blocks.splice(index + 1, 0, block.splice(BLOCK));
    if (index < this.#near) this.#near++;
  }

  remove(value: number): void {
    const [index, block, at] = this.#find(value);
    block.splice(at, 1);
    if (index < this.#near) this.#before--;
    if (block.length) return;
    this.#blocks.splice(index, 1);
    if (index < this.#near) this.#near--;
  }

  /** The number with `rank` others before it. */
  at(rank: number): number {
    const blocks = this.#blocks;
    while (rank < this.#before) this.#before -= blocks[--this.#near].length;
    while (rank >= this.#before + blocks[this.#near].length) this.#before += blocks[this.#near++].length;
    return blocks[this.#near][rank - this.#before];
  }

  #find(value: number): [index: number, block: number[], at: number] {
    const blocks = this.#blocks;
    const index = firstAtLeast(value, blocks.length - 1, (at) => blocks[at][blocks[at].length - 1]);
    const block = blocks[index];
    return [index, block, firstAtLeast(value, block.length, (at) => block[at])];
  }
}

function firstAtLeast(value: number, length: number, item: (at: number) => number): number {
  let low = 0, high = length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (item(middle) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
