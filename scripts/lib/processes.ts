// What Linux says of a process and its children.
import { readdirSync, readFileSync } from "node:fs";

function read(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    return "";
  }
}

/** The fields of `stat` after the name: the state, the parent, and so on. */
function stat(pid: number): string[] {
  return read(pid, "stat").replace(/^.*\) /s, "").split(" ");
}

export function isRunning(pid: number): boolean {
  return !["", "Z"].includes(stat(pid)[0]);
}

export function cpuSeconds(pid: number): number {
  const fields = stat(pid);
  return (Number(fields[11] ?? 0) + Number(fields[12] ?? 0)) / 100;
}

export function openFiles(pid: number): number {
  return readdirSync(`/proc/${pid}/fd`).length;
}

export function descendants(pid: number): number[] {
  const parents = readdirSync("/proc").map(Number).filter(Boolean).map((child) => [child, Number(stat(child)[1])]);
  const below = (above: number): number[] =>
    parents.filter(([, parent]) => parent === above).flatMap(([child]) => [child, ...below(child)]);
  return below(pid).filter(isRunning);
}

/** The proportional set size of a process and its children, which counts shared pages once. */
export function memoryMb(pid: number, children = descendants(pid)): number {
  const kilobytes = (one: number) => Number(/^Pss:\s+(\d+)/m.exec(read(one, "smaps_rollup"))?.[1] ?? 0);
  return [pid, ...children].reduce((sum, one) => sum + kilobytes(one), 0) / 1024;
}

/** The most memory that a process and its children were seen to hold while `work` ran. */
export async function peakMemoryMb(pid: number, work: () => Promise<unknown>): Promise<number> {
  let peak = 0;
  const sample = () => peak = Math.max(peak, memoryMb(pid));
  const timer = setInterval(sample, 50);
  await work().finally(() => clearInterval(timer));
  return sample();
}
