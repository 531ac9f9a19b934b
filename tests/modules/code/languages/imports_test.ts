import assert from "node:assert/strict";
import { codeServer, lines } from "../support.ts";

const PYTHON = {
  "src/shop/__init__.py": 'from .cart import Cart\n__all__ = ["Cart"]\n',
  "src/shop/cart.py": lines(
    "RATE = 2",
    "class Base:",
    "    def total(self): return 0",
    "class Cart(Base):",
    "    def total(self):",
    '        """Sums it."""',
    "        return super().total() * RATE",
    "class Till:",
    "    def total(self): return [RATE for RATE in []]",
  ),
  "alias.py": "type Pair[T] = tuple[T, T]\ndef swap(pair: Pair): type(pair).last = Pair\n",
  "run.py": lines(
    "import shop",
    "from shop import cart as c",
    "def typed(cart: shop.Cart): cart.total()",
    "def loose(thing): thing.total()",
    "def other():",
    "    till = c.Till()",
    '    print(f"{till.total()} {c.RATE}", open("a", "w"))',
    "def hidden(n):",
    "    if n and n > 1: print(RATE)",
    "    elif n: RATE = 1",
  ),
};

const GO = {
  "go.mod": "module example.com/zoo\n",
  "pet/pet.go": lines(
    "package pet",
    "type Talker interface { Talk() string }",
    "type Dog struct{ Name string }",
    "type Puppy struct{ *Dog }",
    'func Name() string { return Dog{Name: "a"}.Name }',
  ),
  "pet/talk.go": "package pet\n// Talk barks.\nfunc (d *Dog) Talk() string { return Name() }\n",
  "main.go": lines(
    "package main",
    'import ("os"; animal "example.com/zoo/pet")',
    "func a(p animal.Puppy) { p.Talk() }",
    'func b(t animal.Talker) { t.Talk(); os.ReadFile("a") }',
    "func c() { animal := find(); animal.Name() }",
  ),
};

const RUST = {
  "Cargo.toml": '[package]\nauthors = ["Ada"]\nname = "my-plot"\n',
  "src/lib.rs": "pub mod geo;\npub use geo::{shape::Area, Plot as Lot};\n",
  "src/geo/shape.rs": "pub trait Area { fn area(&self) -> u32; }\n",
  "src/geo/mod.rs": lines(
    "pub mod shape;",
    "pub struct Plot { area: u32 }",
    "impl Plot { pub fn new() -> Self { Plot { area: 1 } } }",
    "impl shape::Area for Plot { fn area(&self) -> u32 { self.area } }",
    "mod tests {",
    "    use super::*;",
    "    fn works() { let plot = Plot::new(); assert_eq!(plot.area(), 1); }",
    "}",
  ),
  "tests/outer.rs": "use my_plot::Lot;\nfn go(lot: &Lot) { lot.area(); Lot::new(); }\n",
  "src/raw.rs": "fn r#type() { r#type() }\n",
  "src/wide.rs": `const WIDE: &[char] = &[${"'😀', ".repeat(3000)}${"'😀',  ".repeat(3000)}];\n`,
};

const JAVA = {
  "shop/Store.java": "package shop;\npublic interface Store { void save(int a); void save(int a, int b); }\n",
  "shop/Disk.java": lines(
    "package shop;",
    "public class Disk implements Store {",
    "  public Disk() {}",
    "  public void save(int a) { int save = a; save(save, 2); }",
    "  public void save(int a, int b) { System.out.println(a); }",
    "}",
  ),
  "app/Cup.java": lines(
    "record Cup(Cup inner) {",
    "  void pour() {}",
    "  void one(Object it) { switch (it) { case Cup cup -> cup.pour(); default -> {} } }",
    "  void two(Object it) { if (it instanceof Cup(Cup held)) held.pour(); }",
    "}",
  ),
  "app/App.java": lines(
    "package app;",
    "import shop.*;",
    "class App {",
    "  private final Store store = new Disk();",
    "  void one() { store.save(1); }",
    "  void two(java.util.List<Store> all, String text) { all.get(0).save(1, 2); text.save(1); }",
    "}",
  ),
};

Deno.test("other languages", async (test) => {
  await using server = await codeServer({ ...PYTHON, ...GO, ...RUST, ...JAVA });
  assert.deepEqual((await server.value("scanner_scan")).errors, []);
  const expected = {
    "Cart": ["run.py:3", "src/shop/__init__.py:1", "src/shop/__init__.py:2"],
    "Cart.total": ["run.py:3", "run.py:4?", "src/shop/cart.py:7"],
    "Till.total": ["run.py:4?", "run.py:7"],
    "RATE": ["run.py:7", "src/shop/cart.py:7"],
    "Dog.Talk": ["main.go:3", "main.go:4"],
    "pet/pet.go:Name": ["pet/talk.go:3"],
    "Plot::new": ["src/geo/mod.rs:7", "tests/outer.rs:2"],
    "Area.area": ["src/geo/mod.rs:7", "tests/outer.rs:2"],
    "shop/Disk.java:Disk.save": ["app/App.java:5"],
    "shop/Disk.java:Disk.save#2": ["app/App.java:6", "shop/Disk.java:4"],
    "Disk.Disk": ["app/App.java:4"],
    "Cup.pour": ["app/Cup.java:3", "app/Cup.java:4"],
    "Pair": ["alias.py:2", "alias.py:2"],
    "r#type": ["src/raw.rs:1"],
  };
  for (const [symbol, places] of Object.entries(expected)) {
    await test.step(symbol, async () => assert.deepEqual(await server.refs(symbol), places));
  }
  await test.step("effects, overrides and metadata", async () => {
    assert.deepEqual(await server.edges("has_effect"), [
      "main.go:b > effect:file_read",
      "run.py:hidden > effect:console",
      "run.py:other > effect:console",
      "run.py:other > effect:file_write",
      "shop/Disk.java:Disk.save#2 > effect:console",
    ]);
    assert.deepEqual(await server.edges("overrides"), [
      "pet/talk.go:Dog.Talk > pet/pet.go:Talker.Talk",
      "shop/Disk.java:Disk.save > shop/Store.java:Store.save",
      "shop/Disk.java:Disk.save#2 > shop/Store.java:Store.save#2",
      "src/geo/mod.rs:Plot.area > src/geo/shape.rs:Area.area",
      "src/shop/cart.py:Cart.total > src/shop/cart.py:Base.total",
    ]);
    const metadata = async (nodeId) => (await server.value("patterns_query", { nodeId })).results[0].node.metadata;
    assert.equal((await metadata("run.py:hidden")).complexity, 4);
    assert.equal((await metadata("src/shop/cart.py:Cart.total")).description, "Sums it.");
    assert.equal((await metadata("pet/talk.go:Dog.Talk")).description, "Talk barks.");
  });
  await test.step("renames", async () => {
    assert.match(
      (await server.renamed("shop/Disk.java:Disk", "Drive"))["shop/Disk.java"],
      /class Drive .*\n +public Drive\(/,
    );
    assert.equal(
      (await server.renamed("Cart", "Bag"))["src/shop/__init__.py"],
      'from .cart import Bag\n__all__ = ["Bag"]\n',
    );
    assert.match(await server.conflicts("pet/pet.go:Name", "Dog"), /already names pet\/pet.go:Dog/);
    assert.match(await server.conflicts("pet/pet.go:Name", "d"), /A local "d"/);
  });
});
