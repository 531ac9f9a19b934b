const KINDS = ["read", "write", "net", "env", "run", "sys", "ffi", "import"] as const;
type Kind = typeof KINDS[number];

function holdsAll(name: Kind): boolean {
  const { state, partial } = Deno.permissions.querySync({ name });
  return state === "granted" && !partial;
}

/** Whether Deno was started with scoped flags, which a child process would escape. */
export function isScoped(): boolean {
  return !(["read", "write", "net", "env", "run"] as const).every(holdsAll);
}

/** Gives up every permission of this thread but those named. */
export function keepOnly(...kept: Kind[]): void {
  for (const name of KINDS) if (!kept.includes(name)) Deno.permissions.revokeSync({ name });
}

/** Packages probe and list `process.env` as they load. To them, a variable that is not granted is simply unset. */
export function narrowProcessEnv(granted: string[]): void {
  globalThis.process.env = Object.fromEntries(
    granted.map((name) => [name, readEnv(name)]).filter(([, value]) => value),
  );
}

/** A variable's value, or undefined where it is empty or Deno's flags hide it. */
export function readEnv(variable: string): string | undefined {
  if (Deno.permissions.querySync({ name: "env", variable }).state !== "granted") return undefined;
  return Deno.env.get(variable) || undefined;
}
