import assert from "node:assert/strict";
import { usesAreMarked } from "./marked.ts";

/** `CAT` and `DOG` are exact calls of one of two methods of one name, and `EITHER` is a guess for both. */
const pets = (files, name) =>
  Object.fromEntries(
    Object.entries(files).map(([file, text]) => [
      file,
      text.replaceAll("CAT", `«${name}|Cat.${name}»`).replaceAll("DOG", `«${name}|Dog.${name}»`)
        .replaceAll("EITHER", `«${name}|Cat.${name}? Dog.${name}?»`),
    ]),
  );

usesAreMarked(
  "Python receivers get their types from results, fields, literals and conditions",
  pets({
    "pets.py": `
class Cat:
    def speak(self): pass
    def append(self, toy): return self
    def split(self): pass
class Dog:
    def speak(self): pass
    def __enter__(self) -> "Dog": ...
    def __iter__(self): yield Cat()
def adopt(): return Dog()
def pair() -> tuple[Cat, Dog]: ...
Pet = Optional["Cat"]
class Home:
    def __init__(self, dogs: Dict[str, Dog]):
        self.cat = None
        self.dogs = dogs
    def fill(self): self.«cat|Home.cat» = Cat()
    @property
    def first(self): return self.«cat|Home.cat»
    @classmethod
    def make(cls): return cls({})
class Flat(Home):
    def empty(self): self.«cat|Home.cat» = None; self.«cat|Home.cat».CAT()
`,
    "use.py": `
import pets as p
from pets import *
def results(home: Home, pet: Pet):
    p.adopt().DOG(); Home.make().first.«append|Cat.append»(1).CAT(); pet.CAT()
    cat, dog = pair(); cat.CAT(); dog.DOG()
    for name, one in home.dogs.items(): one.DOG()
    [each.CAT() for each in dog]
    with Dog() as inside: inside.DOG()
    sorted([Cat()])[0].CAT(); cast(Dog, pet).DOG()
def flow(thing, either: Union[str, Cat]):
    if isinstance(thing, Cat): thing.CAT()
    thing.EITHER(); thing.speak(1, 2)
    pet = Cat(); pet.CAT()
    pet = Dog(); pet.DOG()
    if thing: pet = Cat()
    pet.«speak|Cat.speak Dog.speak»()
    either.CAT(); either.«split|Cat.split?»()
    out = []; out.append(1); "a b".strip().split(); os.path.basename(thing).split()
def outer():
    def first(): «second|outer.second»()
    def second():
        if first: return Dog()
    «second|outer.second»().DOG()
__all__.extend(["«exported|exported»"])
def exported(): pass
def visit_leaf(): pass
def walk(node): getattr(node, "visit_" + node.kind); [getattr(node, name) for name in ["adopt"]]
def other(second): second()
def circle(): return circle().EITHER()
`,
  }, "speak"),
  async (server) => {
    const calls = await server.edges("calls");
    assert.ok(
      calls.includes("use.py:circle > pets.py:Cat.speak") && calls.includes("use.py:circle > pets.py:Dog.speak"),
    );
    const { results } = await server.value("patterns_query", { nodeId: "use.py:outer" });
    assert.equal(results[0].node.metadata.complexity, 2);
    assert.match(await server.conflicts("visit_leaf", "leaf"), /names that start with "visit_"/);
    assert.equal((await server.value("refactor_refs", { symbol: "adopt" })).unresolved, 1);
    // A guess does not make one family of its candidates.
    assert.match((await server.renamed("Cat.append", "add"))["use.py"], /out\.append\(1\)/);
  },
);

usesAreMarked(
  "Go receivers get their types from results, fields and collections, and interfaces match by signature",
  pets({
    "go.mod": "module ex.com/m\n",
    "pet/pet.go": `package pet
type Cat struct{ Friend *Dog }
type Dog struct{}
type Pack []*Dog
type Size = int
type Box[T any] struct{ Item T }
func (c *Cat) Speak() {}
func (d Dog) Speak() {}
func Adopt() (*Cat, Dog, error) { return nil, Dog{}, nil }
type Named interface{ Name(n Size) string }
func (c *Cat) Name(times int) string { return "" }
func (d Dog) Name(times int) int { return 0 }
func (d Dog) Close() error { return nil }
type Flusher interface{ Flush() }
`,
    "main.go": `package main
import ("io"; "os"; "ex.com/m/pet")
func use(pack pet.Pack, byName map[string]*pet.Cat, it any, named pet.Named, box pet.Box[pet.Dog], cats chan pet.Cat) {
  cat, dog, _ := pet.Adopt(); cat.CAT(); dog.DOG(); cat.«Friend|Cat.Friend».DOG(); box.Item.DOG()
  for _, one := range pack { one.DOG() }
  if one, ok := byName["a"]; ok { one.CAT() }
  switch one := it.(type) { case *pet.Cat: one.CAT(); case pet.Dog: one.DOG() }
  for _, row := range []struct{ Friend *pet.Cat }{{Friend: nil}} { row.Friend.CAT() }
  keep([]pet.Cat{{«Friend|Cat.Friend»: nil}}); (<-cats).CAT(); new(pet.Dog).DOG()
  named.«Name|Cat.Name»(1); dog.«Name|Dog.Name»(1); unknown().EITHER(); unknown().Speak(1)
  find := func() pet.Dog { return dog }
  «find|use.find»().DOG()
}
func shut(closer io.Closer) { closer.«Close|Dog.Close»(); file, _ := os.Open("a"); file.Close() }
`,
  }, "Speak"),
  async (server) => {
    assert.deepEqual(await server.edges("overrides"), ["pet/pet.go:Cat.Name > pet/pet.go:Named.Name"]);
    const { conflicts, ...edited } = await server.renamed("Dog.Close", "Shut");
    assert.deepEqual([conflicts.length, Object.keys(edited)], [1, ["pet/pet.go"]]);
    assert.match(await server.conflicts("Flusher.Flush", "Drain"), /a library's may/);
  },
);

usesAreMarked(
  "Rust receivers get their types from results, fields, patterns and closures",
  pets({
    "src/lib.rs": `
mod traits;
pub struct Cat { pub friend: Option<Box<Dog>> }
#[derive(Clone)] pub struct Dog(Vec<Cat>);
type Result<T> = std::result::Result<T, ()>;
enum Pet { Big(u8, Dog), Small { cat: Cat } }
pub trait Loud { fn shout(&self) -> Cat; fn whisper(&self) {} }
impl Cat { fn speak(&self) {} fn find() -> Result<Self> { todo!() } fn fed(&mut self) -> &mut Self { self } }
impl Dog { fn speak(&self) {} }
fn go<T>(pet: Pet, by_name: HashMap<String, Dog>, loud: T, friend: Option<Box<Dog>>) where T: Loud {
    let cat = Cat::find()?; cat.fed().fed().CAT(); loud.shout().CAT();
    if let Some(dog) = &cat.«friend|Cat.friend» { dog.clone().DOG(); dog.0.iter().for_each(|one| one.CAT()); }
    match pet { Pet::Big(_, dog) => dog.DOG(), Pet::Small { cat } => cat.CAT() }
    for (_, dog) in &by_name { dog.DOG(); dog.«whisper|Loud.whisper»(); }
    assert_eq!(by_name.get("a").unwrap().DOG(), cat.fed().«friend|Cat.friend»);
    let Cat { «friend|Cat.friend» } = Cat { «friend|Cat.friend» };
    unknown().EITHER(); String::new().speak();
    «inner|go.inner»().DOG();
    let traits = 1; keep!(traits::Mood::«Calm|Mood.Calm», crate::Cat { «friend|Cat.friend»: None }, { let cat = make(); cat.EITHER() });
    fn inner() -> Dog { todo!() }
}
fn one() { use traits::Mood::*; «Calm|Mood.Calm»; }
fn two() { use traits::Sea::*; «Calm|Sea.Calm»; }
`,
    "src/traits.rs":
      "use crate::*;\npub enum Mood { Calm }\npub enum Sea { Calm }\nimpl Loud for Dog { fn shout(&self) -> Cat { todo!() } }\n",
  }, "speak"),
  async (server) => {
    assert.match(
      (await server.renamed("Cat.friend", "pal"))["src/lib.rs"],
      /let Cat { pal: friend } = Cat { pal: friend }/,
    );
  },
);

usesAreMarked(
  "Java receivers get their types from results, generics, arrays and lambdas",
  pets({
    "App.java": `import java.util.*;
class Cat { void speak() {} Dog friend() { return null; } }
class Dog { void speak() {} }
class Box<T> { T take() { return null; } }
class App {
  Map<String, List<Cat>> cats;
  Dog[] dogs() { return null; }
  void go(Box<Dog> box, Object it, Cat... more) {
    cats.get("a").get(0).friend().DOG(); dogs()[0].DOG(); box.take().DOG(); ((Cat) it).CAT();
    for (var one : more) one.CAT();
    cats.get("a").stream().filter(one -> true).forEach(one -> one.CAT());
    var dog = new Cat().friend(); dog.DOG();
    unknown().EITHER(); "a".trim().speak();
  }
}
`,
  }, "speak"),
);
