import assert from "node:assert/strict";
import fc from "fast-check";
import { languageOf } from "../../../../src/modules/code/languages/mod.ts";
import { fuzzing } from "../../../support/fuzz.ts";

const SAMPLES = {
  "a.go": `package a
import "os"
func First() {}
type T struct { *Base; a, b int }
type I interface { io.Reader; Open(n int) (T, error) }
var table = map[string][]T{"a": {{a: 1, b: 2}}}
func (t *T) Open(n ...int) (T, error) {
  x := T{a: 1, b: {c: 2}, d: 3}
  for k, v := range table { switch y := v.(type) { case *T: y.Open(k[0]) } }
  f := func(a T) { Map[int](a) }
}`,
  "a.py": `def First(): pass
from . import a as b, c
class K(Base, metaclass=M):
    size: "List[K]" = f(a=1, b=2)
    @property
    def m(self, *a, k: int = 1) -> K | None:
        self.x, y = [i.a for i in a if isinstance(i, K)]
        with open("a") as f: getattr(f, "m")
        match y:
            case K(size=1): return super().m(lambda z: z)
`,
  "a.rs": `fn First() {}
use a::{b::*, c as d, self};
#[serde(default = "f")] pub struct S<T: A> { a: Vec<T>, b: (u8, S) }
enum E { A(S), B { c: u8 } }
impl<T> A for S<T> where T: B { type Out = u8; fn m(&self, (a, b): (u8, S)) -> Option<Self> {
  let S { a, b: c } = S { a, b: f()? };
  for x in a.iter().map(|y| y.m::<u8>()) { match x { E::A(s) if s.b => println!("{a} {}", s.m().b), _ => {} } }
} }`,
  "A.java": `package a;
class First {}
import b.*;
@Tag(level = 1) class A<T extends B> extends B implements C {
  enum E { X { void m() {} } }
  record R(int x) {}
  T[] f = null, g;
  void m(A... all) { for (var a : all) switch (a.f) { case X: g(); case Y: } new B() { void m() { f(x -> x.m(), A::m); } }; }
}`,
};

for (const [file, sample] of Object.entries(SAMPLES)) {
  Deno.test(`${file} is read as far as it parses, wherever it is cut or has a gap`, async () => {
    const language = await languageOf(file), head = sample.indexOf("\n", sample.indexOf("First")) + 1;
    assert.equal(language.read(file, sample.slice(0, head)).outline.definitions[0].name, "First");
    const place = fc.integer({ min: head, max: sample.length });
    fc.assert(
      fc.property(place, place, fc.nat(12), (end, gap, length) => {
        for (const text of [sample.slice(0, end), sample.slice(0, gap) + sample.slice(gap + length)]) {
          const { outline, sites } = language.read(file, text);
          assert.deepEqual(sites.map(({ key }) => key), outline.definitions.map(({ key }) => key));
        }
      }),
      fuzzing(150),
    );
  });
}
