// stdout carries the protocol, so importing this sends every `console` method that would write there to stderr.
for (const method of ["log", "info", "debug", "dir", "table", "group", "count", "timeLog", "timeEnd"] as const) {
  console[method] = console.error;
}
