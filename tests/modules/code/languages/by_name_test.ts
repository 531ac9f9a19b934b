import assert from "node:assert/strict";
import { usesAreMarked } from "./marked.ts";

usesAreMarked(
  "C, C++, C#, Ruby and PHP are read by name",
  {
    "c/door.h": "typedef struct door { int width; } door;\nAPI char *door_name(door *d);\n",
    "c/door.c": `#define TWICE(x) («grow|door.c:grow?»(x) * 2)
static int grow(int n) { return n; }
API char *door_name(door *d) { int width = d->«width|door.width?»; return «grow|door.c:grow?»(width); }
`,
    "c/hall.cpp": `static int grow(int n);
class API Hall { public: Hall(); int count() const; int size_; };
int Hall::count() const { return «size_|Hall.size_?» + grow(1); }
int main() { Hall *hall = new Hall(); «door_name|door.c:door_name?»(0); return hall->«count|Hall.count?»(); }
`,
    "Till.cs": `interface ICounts { int Count(); }
class Till : ICounts { public Till() {} public int Size { get; } public int Count() { return «Size|Till.Size?»; } }
class Shop { int Close(ICounts till, int Size) { return till.«Count|Till.Count?»() + Size + new «Till|Till.Till?»().«Size|Till.Size?»; } }
`,
    "cart.rb": `module Store
  class Cart
    attr_reader :lines
    before_action :«check|Cart.check?»
    def initialize; end
    def check(lines) = lines.any?
    def self.build = «Cart|Cart.initialize?».new.«lines|Cart.lines?»
  end
  class Bag
    def self.build = Cart.«build|Cart.build?»
  end
end
Store::Bag.«build|Bag.build?»
`,
    "page.php": `<?php
function shout($text) { return $text; }
class Page {
  public function __construct(private string $title) {}
  public function show($title) { return «shout|page.php:shout?»($this->«title|Page.title?» . $title); }
}
(new «Page|Page.__construct?»("a"))->«show|Page.show?»("b");
`,
  },
  async (server) => {
    assert.deepEqual(await server.edges("overrides"), [
      "Till.cs:Till.Count > Till.cs:ICounts.Count",
      "c/door.c:door_name > c/door.h:door_name",
      "c/hall.cpp:Hall.count#2 > c/hall.cpp:Hall.count",
    ]);
    assert.ok((await server.edges("calls")).includes("c/hall.cpp:main > c/door.c:door_name"));
    const { conflicts: _, ...edited } = await server.renamed("c/door.h:door_name", "label");
    assert.deepEqual(Object.keys(edited).sort(), ["c/door.c", "c/door.h", "c/hall.cpp"]);
  },
);
