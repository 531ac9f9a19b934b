// What Python's built-in types and standard library give back.
import type { Library } from "../../link/entities.ts";
import { giving } from "../clues.ts";
import { words } from "../walker.ts";

/** What these give is never the project's own. */
const PLAIN = new RegExp(
  String
    .raw`^((str|bytes|bytearray|int|float|bool|len|repr|chr|ord|format|range|open|input)|(typing\.(Text|Binary)?IO|typing\.(Pattern|Match))|` +
    String
      .raw`(os|re|io|sys\.std\w+|time|datetime|math|string|textwrap|pathlib|tempfile|subprocess|hashlib|base64|urllib\.parse|json\.dumps))\b`,
);
/** A class from elsewhere may be a proxy or a descriptor, and so stand for anything. */
const MAKERS =
  /^(list|dict|set|frozenset|tuple|(collections|threading|queue|io|pathlib|datetime|decimal|argparse)\.([A-Z]\w*|deque|defaultdict))$/;
const CONTAINERS = /^(\w+|(typing\w*|collections|queue|asyncio|re)\..*)$/;

const TEXT_MEMBERS = new Set(words(`capitalize casefold center count decode encode endswith expandtabs find format
  format_map index join ljust lower lstrip partition removeprefix removesuffix replace rfind rindex rjust rpartition
  rsplit rstrip split splitlines startswith strip swapcase title translate upper zfill`));
const COLLECTION_MEMBERS = new Set(words(`add append clear copy count difference discard extend get index insert
  intersection items keys pop popitem remove reverse setdefault sort union update values`));

export const library: Library = {
  isPlain: (name) => PLAIN.test(name),
  makers: MAKERS,
  containers: CONTAINERS,
  maps: /(dict|mapping|counter|map)$/i,
  keeps: /^(__class__|_replace)$/,
  gives: giving({
    same: "copy __add__ __mul__ __or__ __sub__ union difference intersection",
    first: "__next__ __enter__ result",
    value: "__getitem__ get pop popleft setdefault",
    firsts: "__iter__ keys",
    values: "values",
    entries: "items",
  }),
  has: (type, member) =>
    /^(str|bytes)\b/.test(type)
      ? TEXT_MEMBERS.has(member)
      : /(list|dict|set|tuple|mapping|sequence)$/i.test(type) && COLLECTION_MEMBERS.has(member),
};
