import assert from "node:assert/strict";
import { lay } from "../../support/holdall.ts";
import { codeServer, lines } from "./support.ts";

Deno.test("references follow the compiler", async (test) => {
  await using server = await codeServer({
    "lib.ts": lines(
      "export function draw() {}",
      "export interface Shape { area(): number }",
      "export const Shape = { make() { return 1; } };",
      "export namespace Geo { export function turn() {} export type Angle = number; turn(); }",
    ),
    "barrel.ts": 'export * as lib from "./lib";\nexport { draw as paint } from "./lib";\n',
    "passed.ts": lines(
      'import * as all from "./barrel";',
      "const held = { all };",
      "held.all.paint();",
      'import("./lib").then(({ draw }) => 1);',
    ),
    "meaning.ts": lines(
      'import { Geo, Shape } from "./lib";',
      "let shape: Shape;",
      "Shape.make();",
      "let angle: Geo.Angle = 0;",
      "Geo.turn();",
      'let other: import("./lib").Shape;',
      "function own<Shape>(value: Shape) {}",
    ),
    "globals.d.ts": "declare function track(): void;\n",
    "door.ts": lines(
      "export class Door { constructor() {} open() { track(); } }",
      "export function run(door: Door, loose: any, list: Promise<Door[]>) {",
      "  const { open } = door;",
      '  door["open"]();',
      "  loose.open();",
      "  list.then((doors) => doors.forEach((one) => one.open()));",
      "  return new Door();",
      "}",
    ),
    "node_modules/box/index.d.ts": "export function box<T>(value: T): { value: T };\n",
    "boxed.ts":
      'import { box } from "box";\nimport { Door } from "./door";\nexport let door: Door;\nbox(door!).value.open();\n',
    "old/one.js": "module.exports = function one() {};\n",
    "old/many.js":
      "exports.two = () => {};\nfunction Pen() {}\nPen.prototype.ink = function () {};\nnew Pen().ink();\n",
    "old/use.js":
      'const first = require("./one");\nfirst();\nrequire("./many").two();\n/** @type {import("../door").Door} */\nlet door;\n',
    "old/res.js": lines(
      "var res = module.exports = Object.create(null);",
      "res.send = function () {};",
      "res.set = res.header = function () { this.code = 1; return () => this.send(); };",
      "res.json = function () { this.code = 2; this.set(); this.header(); };",
    ),
    "old/make.js":
      "exports = module.exports = create;\nfunction create() {}\nvar mend = exports.mend = function () {};\n",
    "old/self.js": lines(
      "exports.wake = function () { exports.rise(); };",
      "exports.rise = function () { return () => this.rise(); };",
      "module.exports.rise();",
      "exports.Bed = function () { this.rise = 1; };",
      "(function (exports) { exports.rise(); })({});",
      "function Cup() {}",
      "Cup.prototype = { fill: function () { this.pour(); }, pour() {} };",
      "new Cup().pour();",
    ),
    "old/whole.js": "module.exports = { wash() { this.rinse(); }, rinse() {} };\n",
    "old/held.js": 'const held = [require("./self")];\nheld[0].rise();\n',
    "old/built.js": "exports.cut = exports.sew = void 0;\nfunction cut() {}\nexports.cut = cut;\n",
    "old/serve.js": lines(
      'require("./res").json();',
      'require("./make").mend(require("./built").cut);',
      'var build = require("./make");',
      "function Reply() { this.code = 3; this.json(); }",
    ),
    "deno/deno.json": '{ "imports": { "$util/": "./util/" } }',
    "deno/util/pad.ts": "export function pad() {}\n",
    "deno/main.ts": 'import { pad } from "$util/pad.ts";\n',
    "pkg/package.json": '{ "name": "kit", "exports": { "./*": { "import": "./dist/esm/*.js" } } }',
    "pkg/src/saw.ts": "export function saw() {}\n",
    "app.ts": 'import { saw } from "kit/saw";\n',
    "count.ts": "export class Count implements Iterator<1> { next() { return { value: 1 as const }; } }\n",
    "step.ts": "export const step = (all: Generator) => all.next();\n",
  });
  const expected = {
    "lib.ts:draw": ["barrel.ts:2", "barrel.ts:2", "passed.ts:3", "passed.ts:4"],
    "lib.ts:Shape": ["meaning.ts:1", "meaning.ts:2", "meaning.ts:6"],
    "lib.ts:Shape#2": ["meaning.ts:1", "meaning.ts:3"],
    "Shape.make": ["meaning.ts:3"],
    "Geo.turn": ["lib.ts:4", "meaning.ts:5"],
    "Angle": ["meaning.ts:4"],
    "track": ["door.ts:1"],
    "Door.open": ["boxed.ts:4", "door.ts:3", "door.ts:4", "door.ts:6"],
    "Door.constructor": ["door.ts:7"],
    "Door": ["boxed.ts:2", "boxed.ts:3", "door.ts:2", "door.ts:2", "door.ts:7", "old/use.js:4"],
    "one": ["old/use.js:1", "old/use.js:2"],
    "two": ["old/use.js:3"],
    "Pen.ink": ["old/many.js:4"],
    "Pen.prototype.ink": ["old/many.js:4"],
    "Pen#ink": ["old/many.js:4"],
    "res.send": ["old/res.js:3"],
    "res.set": ["old/res.js:4"],
    "res.header": ["old/res.js:4"],
    "create": ["old/make.js:1", "old/serve.js:3"],
    "mend": ["old/make.js:3", "old/serve.js:2"],
    "cut": ["old/built.js:3", "old/built.js:3", "old/serve.js:2"],
    "rise": ["old/held.js:2", "old/self.js:1", "old/self.js:2", "old/self.js:3"],
    "rinse": ["old/whole.js:1"],
    "Cup.pour": ["old/self.js:7", "old/self.js:8"],
    "pad": ["deno/main.ts:1"],
    "saw": ["app.ts:1"],
    "Count.next": ["step.ts:1"],
  };
  for (const [symbol, places] of Object.entries(expected)) {
    await test.step(symbol, async () => assert.deepEqual(await server.refs(symbol), places));
  }
  await test.step("a use on an untyped receiver is counted, and not guessed", async () => {
    const { unresolved, unresolvedAt } = await server.value("refactor_refs", { symbol: "Door.open" });
    assert.deepEqual([unresolved, unresolvedAt], [1, ["door.ts:5:9"]]);
    const inScripts = await server.value("refactor_refs", { symbol: "res.json" });
    assert.deepEqual(inScripts.unresolvedAt, ["old/serve.js:1:18", "old/serve.js:4:40"]);
    const { prompt } = await server.value("prompt_build", { symbol: "res.json" });
    assert.match(prompt, /## possible caller old\/serve.js:Reply \(4\)/);
  });
  await test.step("what is no symbol is explained", async () => {
    assert.match((await server.failure("refactor_refs", { symbol: "Door.opened" })).hint, /"open".*Local/);
    assert.match((await server.failure("refactor_refs", { symbol: "door.ts" })).hint, /^Pass a name/);
  });
  await test.step("the graph has calls to methods, and packages", async () => {
    assert.ok((await server.edges("calls")).includes("door.ts:run > door.ts:Door.open"));
    assert.ok((await server.edges("imports")).includes("boxed.ts > package:box"));
  });
});

Deno.test("a change of type two imports away moves a method's references", async () => {
  const maker = (type) => `import { Door, Jar } from "./things";\nexport const make = () => new ${type}();\n`;
  await using server = await codeServer({
    "things.ts": "export class Door { open() {} }\nexport class Jar { open() {} }\n",
    "make.ts": maker("Door"),
    "pass.ts": 'import { make } from "./make";\nexport const thing = make();\n',
    "use.ts": 'import { thing } from "./pass";\nthing.open();\n',
  });
  assert.deepEqual(await server.refs("Door.open"), ["use.ts:2"]);
  lay(server.root, { "make.ts": maker("Jar") });
  assert.deepEqual([await server.refs("Door.open"), await server.refs("Jar.open")], [[], ["use.ts:2"]]);
});

Deno.test("renames", async (test) => {
  await using server = await codeServer({
    "sink.ts": lines(
      "export interface Sink { flush(): void }",
      "export class Disk implements Sink { flush() {} }",
      "export class Fast extends Disk { size = 1; }",
      "const flush = () => {};",
      "export const fake: Sink = { flush };",
      "export function stop({ flush }: Sink, other: { flush: 1 }) { flush(); return other.flush; }",
      "export class Count implements Iterator<1> { next() { return { value: 1 as const }; } }",
    ),
    "id.ts":
      "export type Id = string;\nexport function Id(a: 1): Id;\nexport function Id(a: 2): Id;\nexport function Id() {}\n",
    "duck.ts":
      "interface Bird { fly(): void; sing(): void }\nclass Duck { fly() {} sing() {} }\nclass Jet { fly() {} }\n",
    "safe.ts": "class Safe { #pin() {} lock() {} has(it: object) { return #pin in it; } }\nnew Safe()[`lock`]();\n",
    "view.tsx": "export function Card() {}\nfunction helper() {}\nconst view = <Card on={helper} />;\n",
    "cjs.js": "function slug() {}\nmodule.exports = { slug };\n",
    "cjs_use.js": 'const { slug } = require("./cjs");\nslug();\n',
    "sum.ts": "export function sum() {}\n",
    "avg.ts": "export function avg() {}\n",
    "index.ts": 'export * from "./sum";\nexport * from "./avg";\n',
    "calc.ts": 'import { sum } from "./sum";\nexport function go(count: number) {\n  sum();\n  fetch("");\n}\n',
    "alias.ts": 'import { sum as add } from "./sum";\nconst spare = add;\n',
  });
  await test.step("a method takes its family along, and shorthands keep their variable", async () => {
    const { conflicts, "sink.ts": text } = await server.renamed("Disk.flush", "drain");
    assert.deepEqual(conflicts, []);
    assert.deepEqual(text.match(/drain\S*/g), ["drain():", "drain()", "drain:", "drain:"]);
    assert.match(text, /= { drain: flush };\n.*\({ drain: flush }: Sink, other: { flush: 1 }\) { flush\(\)/);
  });
  await test.step("an interface that a class fits without naming it follows, as a guess", async () => {
    const { edits, guesses } = await server.value("refactor_rename_impact", { symbol: "Duck.fly", newName: "soar" });
    assert.deepEqual([edits, guesses].map((list) => list.map(({ line }) => line)), [[2], [1]]);
  });
  await test.step("overloads and a type of the same name change together", async () => {
    assert.doesNotMatch((await server.renamed("id.ts:Id", "Key"))["id.ts"], /Id/);
  });
  await test.step("a CommonJS export changes on both sides", async () => {
    assert.deepEqual(await server.renamed("slug", "tag"), {
      conflicts: [],
      "cjs.js": "function tag() {}\nmodule.exports = { tag };\n",
      "cjs_use.js": 'const { tag } = require("./cjs");\ntag();\n',
    });
  });
  await test.step("a member changes in a test with `in`, and in backticks", async () => {
    assert.doesNotMatch((await server.renamed("Safe.#pin", "#code"))["safe.ts"], /#pin/);
    assert.match((await server.renamed("Safe.lock", "shut"))["safe.ts"], /\[`shut`\]/);
  });
  await test.step("a component cannot take a name that JSX reads as an element's", async () => {
    assert.match(await server.conflicts("Card", "tile"), /^view.tsx: .*built-in element at line 3$/);
    assert.deepEqual([await server.conflicts("Card", "Tile"), await server.conflicts("helper", "aid")], ["", ""]);
  });
  await test.step("conflicts", async () => {
    assert.match(await server.conflicts("sum", "count"), /^calc.ts: A local "count" would hide it at line 3$/);
    assert.match(await server.conflicts("sum", "fetch"), /^calc.ts: "fetch" already names something/);
    assert.match(await server.conflicts("sum", "avg"), /^index.ts: It already exports avg.ts:avg/);
    assert.match(await server.conflicts("Sink.flush", "size"), /Fast already has a member "size"/);
    assert.match(await server.conflicts("Count.next", "step"), /cannot be renamed/);
    assert.equal(await server.conflicts("sum", "spare"), "");
  });
  await test.step("a name that cannot be one is refused", async () => {
    for (const newName of ["class", "1st", "", "sum", "a.b"]) {
      assert.equal((await server.failure("refactor_rename_impact", { symbol: "sum", newName })).code, "invalid_input");
    }
  });
});
