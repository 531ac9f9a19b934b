import assert from "node:assert/strict";
import { codeServer, lines } from "./support.ts";

/** Renames each symbol to `zz`. `«old»` marks a token that must become that, and `«old|text»` one that becomes the text. */
function renames(title, marked, symbols, more = async () => {}) {
  const MARK = /«([^»|]+)(?:\|([^»]+))?»/g;
  const filled = (fill) => Object.entries(marked).map(([file, text]) => [file, text.replace(MARK, fill)]);
  Deno.test(title, async (test) => {
    const files = Object.fromEntries(filled((_, old) => old));
    await using server = await codeServer(files);
    assert.deepEqual((await server.value("scanner_scan")).errors, []);
    for (const symbol of symbols) {
      const name = symbol.split(/[.:]/).at(-1), newName = /^[A-Z]/.test(name) ? "Zz" : "zz";
      const edited = filled((_, old, text) => old === name ? text ?? newName : old)
        .filter(([file, text]) => text !== files[file]);
      await test.step(symbol, async () => {
        assert.deepEqual(await server.renamed(symbol, newName), { conflicts: [], ...Object.fromEntries(edited) });
      });
    }
    await test.step("doubts and conflicts", () => more(server));
  });
}

renames(
  "a rename in TypeScript and JavaScript keeps keys and what names them in step",
  {
    "bind.ts": "export const { «get|get: zz», «b|b: zz» = 1, a: { «deep|deep: zz» }, r: «own», ...«rest» } = make();\n",
    "bind.js": "const { «put|put: zz» } = make();\nmodule.exports = { «put» };\n",
    "k.ts": lines(
      "export class K { «add»() {} sub() {} ['«m»']() {} doubt() {} }",
      'type A = Pick<K, "«add»" | "sub"> | Omit<K, "«add»"> | K["«add»" | "sub"] | Exclude<keyof K, "«add»">;',
      'type B = Record<"add", K> | Pick<{ add: 1 }, "add">;',
      'function only(key: keyof K) { switch (key) { case "«add»": } return key === "«m»"; }',
      "declare function spy<T, N extends keyof T>(on: T, key: N): void;",
      "declare class Bus<T> { on<N extends keyof T>(key: N): void }",
      'const k = new K(), keys: (keyof K)[] = ["«add»"], table: Partial<Record<keyof K, 1>> = { «add»: 1 };',
      'only("«add»"); spy(k, "«add»"); new Bus<K>().on("«add»"); "«add»" in k; k.«m»(); console.log("add");',
      'Reflect.get(k, "doubt");',
      'class Lone { «one»() {} }\nconst lone: keyof Lone = "«one»";',
      "interface Walks { walk(): void }\nclass Dog { walk() {} }",
    ),
  },
  ["get", "b", "deep", "own", "rest", "put", "K.add", "K.m", "Lone.one"],
  async (server) => {
    const { unresolvedAt } = await server.value("refactor_rename_impact", { symbol: "K.doubt", newName: "zz" });
    assert.deepEqual(unresolvedAt, ["k.ts:9:17"]);
    assert.match(await server.conflicts("Dog.walk", "zz"), /k.ts:Walks.walk keeps its name/);
  },
);

renames(
  "a rename in TypeScript and JavaScript reaches fields and nested functions",
  {
    "f.ts": lines(
      "interface Options { «retries»: number; net: { «port»: 1 } }",
      "const retries = 1, given: Options = { «retries|zz: retries», net: { «port»: 1 } }, { «retries»: _ } = given;",
      'type Shape = { «kind»: "a" } | { «kind»: "b" };',
      "class Box { constructor(private «size»: number) { use(«size», { «size|size: zz» }); } get() { return this.«size»; } }",
      "const loose = { «retries»: 2, net: given.net }, typed: Options = loose;",
      "enum Mode { «On», Both = «On» | 2 }",
      "const config = { «depth»: 1 };",
      "function outer(shape: Shape) {",
      "  const «step» = () => shape.«kind»;",
      "  { const step = 1; use(step); }",
      "  return { «step|step: zz», «run»() { «step»(); } };",
      "}",
      "outer(Mode.«On»).«run»(config.«depth», given.net.«port»);",
      "export {};",
    ),
    "g.js": "export class Pen { constructor() { this.«ink» = 1; } dry() { this.«ink» = 0; } }\nnew Pen().«ink»;\n",
  },
  ["Options.retries", "Options.net.port", "kind", "size", "On", "depth", "step", "run", "ink"],
  async (server) => {
    assert.match(await server.conflicts("step", "shape"), /already written/);
    assert.match(await server.conflicts("size", "get"), /Box already has a member "get"/);
  },
);

renames(
  "a rename in Go takes interfaces, embedded fields and method values along",
  {
    "go.mod": "module ex.com/m\n",
    "u/u.go": lines(
      "package util",
      "type R interface { «Read»() int }",
      "type Wide interface { Read(n int) int }",
      "type «F» struct{ Size int }",
      "func (f *«F») «Read»() int { return 1 }",
      "func (f «F») «Open»() {}",
      "type G struct{ *«F» }",
      "func (G) Shut() {}",
      "type Door interface { «Open»(); Shut() }",
      "type «Kind» int",
      "const «First» «Kind» = 0",
      "type Names map[«Kind»]string",
      "type Num interface{ ~float64 | «Kind» }",
      'var a, b = Names{«First»: ""}, []map[«Kind»]int{{«First»: 1}}',
      'func (k «Kind») String() string { return "" }',
      "func (k «Kind») Size() int { return 1 }",
      "func «Help»[A, B any](a A) {}",
    ),
    "main.go": lines(
      "package main",
      'import "ex.com/m/u"',
      "func use(r util.R, g util.G) { r.«Read»(); keep(g.«F», util.G{«F»: nil}, find().«F», find().«Open», find().Size) }",
      "func ask(it any) { it.(interface{ «Open»() }).«Open»() }",
      "func one() { util.«Help»[int](1) }",
      "func two() { util.«Help»[int, int](1) }",
      "var table []func()",
      "func three() { table[0]() }",
    ),
  },
  ["F.Read", "R.Read", "F.Open", "F", "Kind", "First", "Help"],
  async (server) => {
    assert.match(await server.conflicts("Help", "help"), /^main.go: "help" is not exported/);
    assert.equal(await server.conflicts("First", "first"), "");
    assert.match(await server.conflicts("Kind.String", "Text"), /looks for the name "String"/);
    assert.match(await server.conflicts("F.Open", "Size"), /"Size" already names u\/u.go:F.Size/);
    assert.deepEqual((await server.value("refactor_refs", { symbol: "Kind.Size" })).unresolvedAt.length, 1);
    assert.deepEqual((await server.edges("calls")).filter((edge) => /Help|table/.test(edge)), [
      "main.go:one > u/u.go:Help",
      "main.go:two > u/u.go:Help",
    ]);
  },
);

renames(
  "a rename in Python follows attributes, class bodies and the strings that name code",
  {
    "core.py": lines(
      "class Base:",
      "    «kind» = 1",
      "    twice = «kind» * 2",
      "    def «run»(self): return kind",
      "class Mixin:",
      "    def «run»(self): pass",
      "class «Node»(Base, Mixin):",
      "    «kind» = 2",
      "    @property",
      "    def «ro»(self): return 1",
      "    @property",
      "    def «v»(self): return 1",
      "    @«v».setter",
      "    def «v»(self, x): pass",
      '    def «m»(self) -> "Optional[«Node»]": pass',
      '    def «read»(self, how: Literal["Node"]): pass',
      "    alias = «m»",
      "    def __init__(self): super(«Node», self).__init__()",
      "class Reader(Protocol):",
      "    def «read»(self, how): ...",
      "class Point:",
      "    «px»: int",
      "class Own:",
      "    «size» = 1",
      "    def __init__(self, size): self.«size» = size",
      "class Enc(json.JSONEncoder):",
      "    def default(self, o): pass",
      "class Cat:\n    def speak(self): pass",
      "class Dog:\n    def speak(self): pass",
      "def «mk»(): return «Node»()",
    ),
    "main.py": lines(
      "from core import *",
      "def use(x, r: Reader):",
      '    x.«v» = «Node»().«ro» + «mk»().«ro» + x.«ro».real + getattr(x, "«ro»")',
      "    cb = x.«m»",
      "    r.«read»(x.«kind», x.speak(), Own(size=1), Point(«px»=1))",
      "    match x:",
      "        case Point(«px»=0): pass",
      "for each in []: each.«m»()",
      'patch("core.«mk»")',
    ),
  },
  ["Node.ro", "Node.m", "core.py:Node.v", "Node.kind", "Mixin.run", "Node.read", "Node", "px", "size", "mk"],
  async (server) => {
    assert.deepEqual(await server.refs("Node.ro"), ["main.py:3", "main.py:3", "main.py:3?", "main.py:3?"]);
    const { edits, guesses } = await server.value("refactor_rename_impact", { symbol: "Cat.speak", newName: "zz" });
    assert.deepEqual([edits.map(({ file }) => file), guesses.map(({ file }) => file)], [["core.py"], ["main.py"]]);
    assert.match(await server.conflicts("Enc.default", "zz"), /may override a member of json.JSONEncoder/);
    assert.match(await server.conflicts("mk", "_mk"), /"import \*" would not bring in "_mk"/);
  },
);

renames(
  "a rename in Rust reaches format strings, macros and all of a trait's items",
  {
    "src/main.rs": lines(
      "const «LIMIT»: usize = 3;",
      "trait Area { const «SIDES»: u32; type «Out»; fn «area»(&self) -> Self::«Out»; }",
      "struct Sq { side: u32 }",
      "impl Area for Sq { const «SIDES»: u32 = 4; type «Out» = u32; fn «area»(&self) -> u32 { 1 } }",
      "impl<T> Area for Vec<T> { const «SIDES»: u32 = 0; type «Out» = u32; fn «area»(&self) -> u32 { 1 } }",
      "impl Sq { fn «side»(&self) {} }",
      "impl Drop for Sq { fn drop(&mut self) {} }",
      "fn «help»() {}",
      "macro_rules! most { () => { $crate::«LIMIT» } }",
      "mod a { pub fn «deep»() {} pub mod b { pub use super::«deep»; fn up() { super::super::«help»() } } }",
      'struct Args { #[arg(default_value_t = «LIMIT»)] #[serde(default = "«help»")] n: usize }',
      "fn go<T: Area<«Out» = u32>>(x: u8, s: Sq, v: Vec<u8>) {",
      '    println!("{«LIMIT»} {{LIMIT}} {{{«LIMIT»:?}}} {x:>«LIMIT»$} {:.«LIMIT»$} {}", 1.0, "{LIMIT}");',
      '    println!("{LIMIT}", LIMIT = 1);',
      '    assert_eq!(x, "{LIMIT}", r#"{«LIMIT»}"#);',
      '    vec!["{LIMIT}", format!("{«LIMIT»}"), s.side, s.«side»(), Holder { «help|help: zz» }];',
      "    keep(<Sq as Area>::«area», T::«SIDES», v.«area»(), a::b::«deep»);",
      "}",
    ),
  },
  ["LIMIT", "Sq.area", "Sq.SIDES", "Area.Out", "src/main.rs:Sq.side", "help", "deep"],
  async (server) => {
    assert.match(await server.conflicts("Sq.drop", "zz"), /library's member that it overrides/);
  },
);

renames(
  "a rename in Rust finds macros that need no import, and a function of its module's name",
  {
    "Cargo.toml": '[package]\nname = "pot"\nedition = "2021"\n',
    "src/lib.rs": lines(
      "#[macro_use] mod macros;",
      "mod user; mod empty; pub use self::empty::«empty»;",
      "#[cfg(big)] use big::*; #[cfg(small)] use small::*; mod big; mod small;",
      "#[cfg(own)] mod imp; #[cfg(std)] use std::io as imp;",
      "fn all(_: imp::Sink) { «LIMB» }",
    ),
    "src/macros.rs": lines(
      "macro_rules! «tri» { ($e:expr) => { $e } }",
      "#[macro_export]",
      "macro_rules! «shout» { () => { «tri»!(louder()) } }",
    ),
    "src/imp.rs": "pub struct Sink;\n",
    "src/empty.rs": "pub fn «empty»() {}\n",
    "src/big.rs": "pub const «LIMB»: u8 = 64;\n",
    "src/small.rs": "pub const «LIMB»: u8 = 32;\n",
    "src/user.rs": lines(
      "fn go(tri: u8) { «tri»!(tri); vec![«tri»!(1)]; crate::«shout»!(); crate::«empty»(); }",
      "fn own() { macro_rules! tri { () => {} } tri!(); }",
      "fn louder() {}",
      "fn vec() {}",
    ),
    "tests/out.rs": "use pot::«shout»;\nfn main() { «shout»!(); }\n",
  },
  ["tri", "shout", "empty", "small.rs:LIMB"],
  async (server) => {
    assert.deepEqual((await server.value("refactor_refs", { symbol: "louder" })).unresolvedAt, ["src/macros.rs:3:35"]);
    assert.deepEqual(await server.refs("vec"), []);
    assert.deepEqual(await server.refs("Sink"), ["src/lib.rs:5?"]);
    assert.equal((await server.value("refactor_refs", { symbol: "tri!" })).total, 3);
  },
);

renames(
  "a rename in Go minds the libraries' types that a struct embeds or stands for",
  {
    "disk.go": lines(
      'package store\nimport ("io"; "io/fs"; "sync")',
      "type File interface { «List»(); Sync(); Stat() }",
      "type wrapped struct { fs.File }",
      "func (wrapped) «List»() {}\nfunc (wrapped) Sync() {}",
      "type other struct { sync.Mutex }\nfunc (other) List() {}",
      "type locked struct { sync.Mutex }\nfunc (locked) List() {}\nfunc (locked) Sync() {}",
      "type Disk struct{}\nvar _ fs.GlobFS = (*Disk)(nil)\nfunc (*Disk) Glob() {}",
      "type entry struct{}\nfunc (entry) Size() int64 { return 0 }",
      "func stat() (fs.FileInfo, error) { return &entry{}, nil }",
      "type pipe struct{}\nvar _ io.Reader = pipe{}\nfunc (pipe) «Drain»() {}",
    ),
  },
  ["File.List", "Drain"],
  async (server) => {
    assert.match(await server.conflicts("store.(*Disk).Glob", "Zz"), /implements fs.GlobFS/);
    assert.match(await server.conflicts("Size", "Zz"), /implements fs.FileInfo/);
    // What `fs.File` brings is not known.
    const { edits, guesses } = await server.value("refactor_rename_impact", { symbol: "File.List", newName: "Zz" });
    assert.deepEqual([edits, guesses].map((some) => some.map(({ line }) => line)), [[3], [5]]);
  },
);

renames(
  "a rename in TypeScript follows a value to the types that it is passed for",
  {
    "options.ts": lines(
      "export interface Given { «retries»?: number; «delay»: number }",
      "interface Apart { retries?: number }",
      'type Sure = { [K in "«delay»"]: NonNullable<Given[K]> };',
      "const sure: Sure & Apart = { «delay»: 1 };\nsure.«delay»;",
    ),
    "send.ts": lines(
      'import type { Given } from "./options";',
      "interface Wanted { «retries»?: number }",
      "function send(wanted: Wanted) { return wanted.«retries»; }",
      "export const pass = (given: Given) => send(given);",
      "const traps = { ownKeys() { return []; } };\nnew Proxy({}, traps);",
      "interface Shelf { clear(): void }\nconst shelf: Shelf = new Map();",
      'const widths: Record<"int8", number> = { int8: 1 };',
      "class Note { toJSON() {} }",
    ),
  },
  ["Given.retries", "Given.delay"],
  async (server) => {
    assert.match(await server.conflicts("ownKeys", "zz"), /member in .*proxy/i);
    assert.match(await server.conflicts("Shelf.clear", "zz"), /member in .*collection/i);
    assert.match(await server.conflicts("int8", "zz"), /made from strings/);
    assert.match(await server.conflicts("toJSON", "zz"), /looks for the name/);
  },
);

Deno.test("a rename leaves out what shares only a name with a member", async () => {
  await using server = await codeServer({
    "a.ts": lines(
      "export interface Limit { value: number }",
      "interface Done { value: string }",
      "declare function report(done: Done): void;",
      'function run() { const done = { value: "" }; report(done); }',
    ),
    "lib.rs": lines("struct Reader { de: u8 }", "macro_rules! read { () => { de::read() } }"),
  });
  const rename = (symbol) => server.value("refactor_rename_impact", { symbol, newName: "zz" });
  assert.deepEqual((await rename("Limit.value")).guesses.map(({ line }) => line), [4]);
  assert.deepEqual((await rename("Reader.de")).unresolvedAt ?? [], []);
});

Deno.test("a repeated rename follows the values that edits have passed elsewhere", async () => {
  const wanted = (type) =>
    lines("export interface Wanted { tries?: number }", `export function send(wanted: ${type}) {}`);
  const pass = (body) =>
    lines(
      'import type { Given } from "./given";\nimport { send } from "./wanted";',
      `export function pass(given: Given): void { ${body} }`,
    );
  await using server = await codeServer({
    "given.ts": "export interface Given { tries?: number }\n",
    "wanted.ts": wanted("Wanted"),
    "pass.ts": pass("send(given);"),
  });
  const joins = async () => "wanted.ts" in await server.renamed("Given.tries", "zz");
  const write = (file, text) => Deno.writeTextFileSync(`${server.root}/${file}`, text);
  assert.deepEqual([await joins(), await joins()], [true, true]);
  write("wanted.ts", wanted("unknown"));
  assert.equal(await joins(), false);
  write("wanted.ts", wanted("Wanted"));
  assert.equal(await joins(), true);
  write("pass.ts", pass(""));
  assert.equal(await joins(), false);
  write("more.ts", pass("send(given);"));
  assert.equal(await joins(), true);
  const { results } = await server.value("query_find", { unused: true, type: "function" });
  assert.deepEqual(results.map(({ id }) => id), ["more.ts:pass", "pass.ts:pass"]);
  Deno.removeSync(`${server.root}/more.ts`);
  assert.equal(await joins(), false);
});

Deno.test("a rename names a file in which the checker could not follow values", async () => {
  const chain = Array.from({ length: 9000 }, (_, n) => `const v${n + 1} = v${n};`);
  await using server = await codeServer({
    "given.ts": "export interface Given { tries?: number }\nexport declare const given: Given;\n",
    "wanted.ts": "export interface Wanted { tries?: number }\nexport function send(wanted: Wanted) {}\n",
    "pass.ts": lines(
      'import { type Given, given as v0 } from "./given";\nimport { send } from "./wanted";',
      ...chain,
      "export function pass(_: Given) { send(v9000); }",
    ),
  });
  for (const _ of ["first", "repeated"]) {
    assert.match(await server.conflicts("Given.tries", "zz"), /^pass.ts: The type checker failed/);
  }
});

Deno.test("a rename of a Java class edits module-info, and asks for its file's name", async () => {
  await using server = await codeServer({
    "module-info.java": "module shop { uses shop.Till; provides shop.Till with shop.Cash; }\n",
    "shop/Till.java": "package shop;\npublic interface Till {}\n",
    "shop/Cash.java": "package shop;\npublic class Cash implements Till {}\n",
  });
  const renamed = await server.renamed("Till", "Desk");
  assert.equal(renamed["module-info.java"], "module shop { uses shop.Desk; provides shop.Desk with shop.Cash; }\n");
  assert.deepEqual(renamed.conflicts.map(({ message }) => message), ["Rename its file too, to Desk.java"]);
});

renames(
  "a rename in Java takes interfaces, fields of unknown receivers and enum labels along",
  {
    "Lib.java": lines(
      "interface Sized { int «size»(); }",
      "class Plain { int «held»; public int «size»() { return 1; } int held() { return 1; } void «run»() {} }",
      "class Both extends Plain implements Sized { @Override protected void finalize() {} }",
      "interface HasX { int «x»(); }",
      "record Pt(int «x») implements HasX { int twice() { return «x» + «x»(); } }",
      "enum Color { «RED» }",
      "@interface Tag { int «level»(); }",
    ),
    "m/Mode.java": lines(
      "package m;\nimport static m.Mode.*;",
      "enum Mode { NEW }\nclass Uses { void go(Thread.State state) { switch (state) { case NEW: } } }",
    ),
    "App.java": lines(
      "@Tag(«level» = 1) class App {",
      "  void go(Color color) {",
      "    switch (color) { case «RED»: }",
      "    switch (find()) { case «RED»: }",
      "    keep(find().«held», find().held(), find()::«size», Sized::«size»);",
      "    keep(new Plain() { void «run»() { keep(«held»); } }, new Runnable() { public void run() {} });",
      "  }",
      "}",
    ),
  },
  ["Plain.size", "Lib.java:Plain.held", "Plain.run", "HasX.x", "RED", "level"],
  async (server) => {
    assert.match(await server.conflicts("finalize", "zz"), /library's member that it overrides/);
    assert.deepEqual(await server.refs("Mode.NEW"), []);
  },
);
