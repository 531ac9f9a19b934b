/** A DataView moves four bytes at a time from any offset, which makes short copies several times quicker. */
export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Gives its memory back now. V8 lets some 60 MB of dead arrays pile up before it collects them. */
export function release({ buffer }: { buffer: ArrayBufferLike }): void {
  if (buffer instanceof ArrayBuffer && !buffer.detached) buffer.transfer(0);
}

export function copy(from: DataView, start: number, length: number, to: DataView, at: number): void {
  if (length < 4) {
    for (let done = 0; done < length; done++) to.setUint8(at + done, from.getUint8(start + done));
    return;
  }
  const last = length - 4;
  for (let done = 0; done < last; done += 4) to.setInt32(at + done, from.getInt32(start + done, true), true);
  to.setInt32(at + last, from.getInt32(start + last, true), true);
}

/** SQLite writes a count seven bits to a byte, and sets the top bit of all but the last. */
export function varintLength(value: number): number {
  return (38 - Math.clz32(value | 1)) / 7 | 0;
}

/** Gives the offset after it. */
export function writeVarint(to: Uint8Array, at: number, value: number): number {
  if (value >= 0x80) {
    for (let shift = 7 * varintLength(value) - 7; shift; shift -= 7) {
      to[at++] = value >> shift | 0x80;
    }
  }
  to[at] = value & 0x7f;
  return at + 1;
}

export function readVarint(from: Uint8Array, at: number): number {
  let value = 0;
  while (from[at] >= 0x80) value = (value | from[at++] & 0x7f) << 7;
  return value | from[at];
}
