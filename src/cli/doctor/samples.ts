// What doctor's checks read. Between them they load every parser, grammar and table that is built in.

export const PETS_SQL = "CREATE TABLE pets(id INTEGER PRIMARY KEY, name TEXT); INSERT INTO pets VALUES (1, 'Ash')";

export const CODE: Record<string, string> = {
  "lib.ts": "export function greet(name: string) {\n  return name.trim();\n}\n",
  "app.ts": 'import { greet } from "./lib";\nexport const hello = () => greet("you");\n',
  "a.py": "def in_python():\n    pass\n",
  "a.go": "package a\n\nfunc inGo() {}\n",
  "a.rs": "fn in_rust() {}\n",
  "A.java": "class A {\n  void inJava() {}\n}\n",
};

export const SENTENCE = "Kites fly best in a steady wind";

const PAGE = `<!doctype html><title>Kites</title><article><h1>Kites</h1><p>${SENTENCE}.</p></article>`;

export function pdf(text: string): string {
  const drawing = `BT /F1 12 Tf 20 50 Td (${text}) Tj ET`;
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    "<</Type/Pages/Kids[3 0 R]/Count 1>>",
    "<</Type/Page/Parent 2 0 R/MediaBox[0 0 300 100]/Contents 4 0 R/Resources<</Font<</F1 5 0 R>>>>>>",
    `<</Length ${drawing.length}>>\nstream\n${drawing}\nendstream`,
    "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
  ];
  let body = "%PDF-1.4\n", index = "xref\n0 6\n0000000000 65535 f \n";
  objects.forEach((object, at) => {
    index += `${String(body.length).padStart(10, "0")} 00000 n \n`;
    body += `${at + 1} 0 obj\n${object}\nendobj\n`;
  });
  return `${body}${index}trailer\n<</Size 6/Root 1 0 R>>\nstartxref\n${body.length}\n%%EOF\n`;
}

export async function odt(text: string): Promise<Uint8Array> {
  const { pack } = await import("../../formats/documents/office/archive.ts");
  const names = ["office", "text"].map((name) => `xmlns:${name}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`);
  const body = `<office:body><office:text><text:p>${text}</text:p></office:text></office:body>`;
  const content = `<office:document-content ${names.join(" ")}>${body}</office:document-content>`;
  return pack(new Map([["mimetype", "application/vnd.oasis.opendocument.text"], ["content.xml", content]]));
}

export function samplePage(path: string): Response {
  const [body, type] = path.endsWith(".pdf") ? [pdf(SENTENCE), "application/pdf"] : [PAGE, "text/html; charset=utf-8"];
  return new Response(body, { headers: { "content-type": type } });
}

/** A plug-in that may read the root, and goes round Holdall's checks for the rest. It lists what Deno let through. */
export const PROBE_PLUGIN = `
export default {
  name: "probe",
  needs: { read: true },
  tools: [{
    name: "probe",
    description: "Try what this module was not granted",
    input: { type: "object", properties: { root: { type: "string" }, outside: { type: "string" }, port: { type: "number" } } },
    async run({ root, outside, port }) {
      Deno.statSync(root);
      const attempts = {
        "read outside the root": () => Deno.readFileSync(outside),
        "write in the root": () => Deno.writeTextFileSync(root + "/written", ""),
        "use the network": async () => (await Deno.connect({ hostname: "127.0.0.1", port })).close(),
        "read the environment": () => Deno.env.get("TZ"),
        "start a program": () => new Deno.Command(Deno.execPath(), { args: ["--version"] }).outputSync(),
        "load native code": () => Deno.dlopen(outside, {}),
      };
      const allowed = [];
      for (const [name, attempt] of Object.entries(attempts)) {
        const error = await Promise.try(attempt).then(() => {}, (error) => error);
        if (!(error instanceof Deno.errors.NotCapable)) allowed.push(name);
      }
      return { allowed };
    },
  }, {
    name: "probe_import",
    description: "Import a file that this module was not granted",
    input: { type: "object", properties: { url: { type: "string" } } },
    run: ({ url }) => import(url, { with: { type: "json" } }).then(() => ({ read: true }), () => ({ read: false })),
  }],
};
`;
