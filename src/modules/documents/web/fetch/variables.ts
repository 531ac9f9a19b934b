/** Undefined where the variable is empty, or Deno's flags hide it. */
export function variable(name: string): string | undefined {
  return mayUse(name) && Deno.env.get(name) || undefined;
}

export function mayUse(name: string): boolean {
  return Deno.permissions.querySync({ name: "env", variable: name }).state === "granted";
}
