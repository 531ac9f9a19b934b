// PDFium, the engine of Chrome's viewer, as WebAssembly. Its C functions take and give numbers, most of them pointers.
import { init, type WrappedPdfiumModule } from "@embedpdf/pdfium";
import WASM from "@embedpdf/pdfium/pdfium.wasm" with { type: "bytes" };

type Functions = Record<
  Exclude<keyof WrappedPdfiumModule, "pdfium"> | "malloc" | "free",
  (...args: number[]) => number
>;
type Exports = Functions & { memory: WebAssembly.Memory };

const SCRATCH_BYTES = 1 << 16;
const compiled = await WebAssembly.compile(WASM);

export class Pdfium {
  /** Where a function may write its answer, until the next one does. */
  readonly out: number;
  #view: DataView = new DataView(new ArrayBuffer(0));
  #names = new Map<string, number>();

  private constructor(readonly c: Exports) {
    c.PDFiumExt_Init();
    this.out = c.malloc(SCRATCH_BYTES);
  }

  /** Each file gets an instance of its own, so that its memory, and any harm to it, go with the file. */
  static async start(): Promise<Pdfium> {
    const { pdfium } = await init({
      print() {},
      printErr() {},
      instantiateWasm: (imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) =>
        done(new WebAssembly.Instance(compiled, imports)),
    });
    return new Pdfium(pdfium.wasmExports as unknown as Exports);
  }

  copyIn(bytes: Uint8Array): number {
    const pointer = this.c.malloc(bytes.length);
    new Uint8Array(this.c.memory.buffer).set(bytes, pointer);
    return pointer;
  }

  /** A dictionary's key or the like, as a C string. */
  key(name: string): number {
    return this.#names.getOrInsertComputed(name, () => this.copyIn(new TextEncoder().encode(`${name}\0`)));
  }

  /** The number at that index in `out`. */
  float(index: number): number {
    return this.#scratch().getFloat32(index * 4, true);
  }

  double(index: number): number {
    return this.#scratch().getFloat64(index * 8, true);
  }

  floats(count: number): number[] {
    return Array.from({ length: count }, (_, index) => this.float(index));
  }

  /** Calls a function whose last arguments are a buffer and its size, and which returns the size that it needs. */
  string(name: keyof Functions, args: number[], encoding = "utf-16le"): string {
    const size = this.c[name](...args, this.out, SCRATCH_BYTES);
    const at = size > SCRATCH_BYTES ? this.c.malloc(size) : this.out;
    if (at !== this.out) this.c[name](...args, at, size);
    return new TextDecoder(encoding).decode(new Uint8Array(this.c.memory.buffer, at, size)).replaceAll("\0", "").trim();
  }

  #scratch(): DataView {
    // Memory that grows leaves its old buffer empty.
    if (!this.#view.buffer.byteLength) this.#view = new DataView(this.c.memory.buffer, this.out);
    return this.#view;
  }
}
