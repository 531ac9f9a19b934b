// A cell's limit on temporary files. It lies in memory that the main thread shares, since SQLite never yields.

const MIN_BYTES = 1024 ** 3;
const TIMES_DATA = 3;

/** A number that rises with each piece of work, and the bytes which that piece may use. */
export const tempLimit = new Float64Array(new SharedArrayBuffer(16));

/** Starts the count again, for work on this much data. */
export function limitTempFiles(dataBytes: number): void {
  tempLimit[0]++;
  tempLimit[1] = Math.max(MIN_BYTES, TIMES_DATA * dataBytes);
}

/** For bytes that go to the same disk but are not temporary. */
export function allowOnDisk(bytes: number): void {
  tempLimit[1] += bytes;
}
