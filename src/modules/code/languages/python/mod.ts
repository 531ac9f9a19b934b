import wasm from "tree-sitter-python/tree-sitter-python.wasm" with { type: "bytes" };
import { through } from "../clues.ts";
import { COMPREHENSIONS, knowing, leaves, maybe, set, shownBy, unpack, widen } from "./flow.ts";
import { library } from "./library.ts";
import { pythonResolver } from "./modules.ts";
import { namesInString } from "./strings.ts";
import { assign, assignment, common, declareClass, declareFunction, declareLocals, enterFunction } from "./symbols.ts";
import { itemOf, lastName, listOf, types, values } from "./values.ts";
import type { Syntax } from "../syntax.ts";
import { walked } from "../walked.ts";
import { each, type Rules, type Walker } from "../walker.ts";

const IS_SCRIPT = /^\(?__name__\s*==\s*["']__main__["']\)?$/;

function importNames(node: Syntax, walker: Walker): void {
  const from = node.field("module_name")?.text.replace(/\s/g, ""), { facts } = walker.out;
  if (node.ofType("wildcard_import").length) {
    facts.outline.stars.push({ module: from, names: [] });
    facts.imports.push({ module: from, names: [] });
  }
  for (const item of node.fields("name")) {
    const name = item.field("name") ?? item, alias = item.field("alias");
    const path = from === undefined ? { module: name.text, names: [] } : { module: from, names: [name.text] };
    facts.imports.push(path);
    // `import a.b` binds only `a`.
    if (from === undefined && !alias) {
      walker.bind(name.children[0].text, { module: name.children[0].text, names: [] }, node);
    } else walker.bind((alias ?? name).text, path, node);
    if (from === undefined) continue;
    walker.referTo([name], "imports", path);
    // `a as a` marks a re-export. Its uses are renamed with the symbol, and so must it be.
    if (alias?.text === name.text) walker.referTo([alias], "exports", path);
    // In a class's body the name becomes a member, whose uses are not followed. The statement stands for them.
    if (!alias && walker.holders.at(-1)?.type === "class") {
      (facts.doubts ??= []).push(walker.out.token(node.start, name.text));
    }
  }
}

/** Its clauses come after its body, and run before it. */
function comprehension(node: Syntax, walker: Walker): void {
  node.ofType("for_in_clause", "if_clause").forEach(walker.visit);
  const shown = node.ofType("if_clause").flatMap(({ parts }) => shownBy(parts[0], walker));
  knowing(shown, () => (walker.visit(node.field("body")), walker.clueOf(node)));
}

function conditional(node: Syntax, walker: Walker): void {
  const condition = node.field("condition"), body = node.field("consequence");
  if (body && node.parent!.type === "module" && IS_SCRIPT.test(condition!.text)) {
    walker.out.facts.scriptLines = [walker.out.lines.lineAt(body.start), walker.out.lines.lineAt(body.end - 1)];
  }
  walker.visit(condition);
  knowing(shownBy(condition, walker), () => walker.visit(body));
  const otherwise = shownBy(condition, walker, false);
  knowing(otherwise, () => node.fields("alternative").forEach(walker.visit));
  const skips = leaves(body) || body?.parts.at(-1)?.type === "continue_statement";
  if (skips && node.type === "if_statement") { for (const [local, type] of otherwise) set(local, type); }
}

function call(node: Syntax, walker: Walker): void {
  const callee = node.field("function")!,
    args = node.field("arguments"),
    parts = args?.type === "argument_list" ? args.parts : undefined;
  if (callee.type === "identifier" && callee.text === "open" && !walker.lookUp("open")) {
    const writes = parts?.slice(1).some(({ text }) => /^(mode\s*=\s*)?["'][rbt]*[wax+][bt+]*["']$/.test(text));
    walker.out.facts.effects.push([walker.out.owner?.key, writes ? "file_write" : "file_read"]);
  }
  const isCounted = callee.type === "attribute" && !parts?.some(({ type }) => type.endsWith("splat"));
  walker.call(callee, args, { arity: isCounted ? parts?.length ?? 1 : undefined });
}

/** `Point(x=1)` and `replace(point, x=1)` name a field of a dataclass or a model. */
function keywordArgument(node: Syntax, walker: Walker): void {
  const callee = node.parent!.parent?.field("function"), name = lastName(callee);
  const holder = name === "_replace"
    ? callee!.field("object")
    : /^(replace|evolve)$/.test(name)
    ? node.parent!.parts[0]
    : undefined;
  if (holder || /^(cls$|_*[A-Z])/.test(name)) walker.referToKey(node.field("name")!, walker.clueOf(holder ?? callee));
  walker.visit(node.field("value"));
}

const rules: Rules = {
  name: "python",
  identifiers: ["identifier"],
  access: (node) => node.type === "attribute" ? [node.field("object"), node.field("attribute")] : undefined,
  bareType: (node) =>
    /^(type|generic_type|subscript)$/.test(node.type) && !/^\w*\.?(Optional|Union|Type|type|Any)\b/.test(node.text)
      ? rules.bareType(node.children[0])
      : node,
  branches: {
    ...{ if_statement: "if", elif_clause: "elseIf", if_clause: "if", conditional_expression: "ternary" },
    ...{ for_statement: "loop", while_statement: "loop", for_in_clause: "loop", except_clause: "catch" },
    ...{ match_statement: "switch", case_clause: "case", boolean_operator: "logic", lambda: "closure" },
  },
  values,
  types,
  scopes: [...COMPREHENSIONS, "lambda", "module"],
  visitors: {
    ...each(COMPREHENSIONS.join(" "), comprehension),
    ...each("import_statement import_from_statement", importNames),
    ...each("if_statement elif_clause", conditional),
    ...{ function_definition: declareFunction, class_definition: declareClass, assignment, call },
    ...{ keyword_argument: keywordArgument, string: namesInString, future_import_statement() {} },
    module: (node, walker) => (declareLocals(node, walker), node.children.forEach(walker.visit)),
    lambda: (node, walker) => enterFunction(node, walker),
    block(node, walker) {
      const walk = () => node.children.forEach(walker.visit);
      if (/^(with_statement|\w+_definition)$/.test(node.parent!.type)) walk();
      else maybe(walk, leaves(node));
    },
    for_statement(node, walker) {
      walker.visit(node.field("right"));
      assign(node.field("left"), itemOf(walker.clueOf(node.field("right"))), walker);
      walker.visitExcept(node, "left", "right");
    },
    for_in_clause(node, walker) {
      walker.visitExcept(node, "left");
      unpack(
        node.field("left"),
        itemOf(walker.clueOf(node.field("right"))),
        ({ text }, item) => walker.variable(text, item),
      );
    },
    as_pattern(node, walker) {
      const [subject] = node.parts, isEntered = node.parent!.type === "with_item";
      walker.visitExcept(node, "alias");
      assign(
        node.field("alias"),
        isEntered ? through(walker.clueOf(subject), "__enter__") : walker.typeOf(subject),
        walker,
      );
    },
    named_expression(node, walker) {
      walker.visit(node.field("value"));
      assign(node.field("name"), walker.clueOf(node.field("value")), walker);
    },
    return_statement(node, walker) {
      node.children.forEach(walker.visit);
      if (node.parts.length) widen(walker.holders.at(-1), walker.clueOf(node.parts[0]));
    },
    yield(node, walker) {
      const [value] = node.parts, isFrom = /^yield\s+from\b/.test(walker.out.text.slice(node.start, value?.start));
      walker.visit(value);
      if (value) widen(walker.holders.at(-1), isFrom ? walker.clueOf(value) : listOf(walker.clueOf(value)));
    },
    assert_statement(node, walker) {
      node.children.forEach(walker.visit);
      for (const [local, type] of shownBy(node.parts[0], walker)) set(local, type);
    },
    boolean_operator(node, walker) {
      const [left, right] = [node.field("left"), node.field("right")];
      walker.visit(left);
      knowing(shownBy(left, walker, node.field("operator")?.text === "and"), () => walker.visit(right));
    },
    conditional_expression({ parts: [yes, condition, no] }, walker) {
      walker.visit(condition);
      knowing(shownBy(condition, walker), () => (walker.visit(yes), walker.clueOf(yes)));
      knowing(shownBy(condition, walker, false), () => (walker.visit(no), walker.clueOf(no)));
    },
    dotted_name: (node, walker) => walker.referTo(node.parts, "references"),
    keyword_pattern(node, walker) {
      const [key, ...rest] = node.parts, type = node.parent!.parent?.ofType("dotted_name")[0];
      if (type) walker.referTo([...type.parts, key], "references");
      rest.forEach(walker.visit);
    },
    type_alias_statement(node, walker) {
      const [left] = node.field("left")!.children, name = left.type === "generic_type" ? left.children[0] : left;
      // The grammar also takes `type(self).size = 1` for one.
      if (name.type !== "identifier") return node.children.forEach(walker.visit);
      const holds = walker.typeOf(node.field("right"));
      walker.declare(node, { ...common(node, name), holds, type: "type" }, () => walker.visit(node.field("right")));
    },
  },
};

const reserved = `False None True and as assert async await break class continue def del elif else except finally
  for from global if import in is lambda nonlocal not or pass raise return try while with yield`;

export const load = () => walked(rules, wasm, reserved, { library, resolver: pythonResolver });
