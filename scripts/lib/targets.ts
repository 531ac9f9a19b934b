/** The systems that a release serves, as `deno compile --target` names them. */
export const TARGETS = [
  "x86_64-unknown-linux-gnu",
  "aarch64-unknown-linux-gnu",
  "x86_64-apple-darwin",
  "aarch64-apple-darwin",
  "x86_64-pc-windows-msvc",
  "aarch64-pc-windows-msvc",
];

export function programName(name: string, target = Deno.build.target): string {
  return target.includes("windows") ? `${name}.exe` : name;
}

/** The name of the copy of Deno that is shipped beside the bundle. */
export const DENO = programName("deno");
