// Imported before any module's code, so that it covers a plug-in's top level too.
import "./console_to_stderr.ts";

// In a Worker these end the thread in silence, which would leave the call waiting for its deadline. As an error, an
// exit costs that call alone, and the module keeps its memory.
Deno.exit = self.close = () => {
  throw new Error("The module tried to exit");
};

// A Worker inside the host shares the stdout that carries the protocol.
if (self.name === "host") {
  Deno.stdout.write = (bytes) => Deno.stderr.write(bytes);
  Deno.stdout.writeSync = (bytes) => Deno.stderr.writeSync(bytes);
  Object.defineProperty(Deno.stdout, "writable", { get: () => Deno.stderr.writable });
}
