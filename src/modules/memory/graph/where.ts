// Conditions on a node's fields, and their order.
import { isDeepStrictEqual } from "node:util";
import { invalid } from "../../../core/errors.ts";
import { isRecord, quote } from "../../../core/json.ts";
import type { Node } from "./types.ts";

interface Operator {
  /** What its operand must be, if not just anything. */
  takes?: [description: string, check: (operand: unknown) => boolean];
  test(value: unknown, operand: unknown): boolean;
}

/** Numbers compare with numbers and text with text, which suits ISO dates. Models often quote a number. */
function comparison(holds: (value: number | string, operand: number | string) => boolean): Operator {
  return {
    takes: ["a number or a string", (operand) => ["number", "string"].includes(typeof operand)],
    test(value, operand) {
      const bound = typeof value === "number" && String(operand).trim() ? Number(operand) : operand;
      return typeof value === typeof bound && holds(value as number | string, bound as number | string);
    },
  };
}

const OPERATORS = new Map<string, Operator>([
  ["gt", comparison((value, operand) => value > operand)],
  ["gte", comparison((value, operand) => value >= operand)],
  ["lt", comparison((value, operand) => value < operand)],
  ["lte", comparison((value, operand) => value <= operand)],
  ["exists", {
    takes: ["true or false", (operand) => typeof operand === "boolean"],
    test: (value, operand) => (value !== undefined) === operand,
  }],
  ["contains", { test: contains }],
  ["in", { takes: ["a list", Array.isArray], test: (value, operand) => contains(operand, value) }],
]);

const HINT = `A condition is a value, or an object of ${
  [...OPERATORS.keys()].join(", ")
}. Name a nested field as "a.b"`;

/** A node's id, type or name, or else a field of its metadata. Dots lead into nested objects. */
export function fieldOf(node: Node, field: string): unknown {
  if (field === "id" || field === "type" || field === "name") return node[field];
  if (own(node.metadata, field) !== undefined) return node.metadata![field];
  return field.replace(/^metadata\./, "").split(".").reduce<unknown>(own, node.metadata);
}

export function compileWhere(where: Record<string, unknown>): (node: Node) => boolean {
  const tests = Object.entries(where).map(([field, condition]) => {
    const holds = compileCondition(field, condition);
    return (node: Node) => holds(fieldOf(node, field));
  });
  return (node) => tests.every((test) => test(node));
}

/** Numbers come before text, and whatever is missing comes last in both directions. */
export function compareValues(a: unknown, b: unknown, descending: boolean): number {
  const group = (value: unknown) => value === undefined || value === null ? 2 : typeof value === "number" ? 0 : 1;
  if (group(a) !== group(b) || group(a) === 2) return group(a) - group(b);
  const text = (value: unknown) => typeof value === "string" ? value : JSON.stringify(value);
  const order = typeof a === "number" ? a - (b as number) : text(a).localeCompare(text(b), "en");
  return descending ? -order : order;
}

function compileCondition(field: string, condition: unknown): (value: unknown) => boolean {
  if (!isRecord(condition)) return (value) => isDeepStrictEqual(value, condition);
  const refuse = (problem: string) => invalid(`The condition on ${quote(field)} ${problem}`, HINT);
  const tests = Object.entries(condition).map(([name, operand]) => {
    const operator = OPERATORS.get(name);
    if (!operator) throw refuse(`has the unknown operator ${quote(name)}`);
    if (operator.takes && !operator.takes[1](operand)) throw refuse(`must give "${name}" ${operator.takes[0]}`);
    return (value: unknown) => operator.test(value, operand);
  });
  if (!tests.length) throw refuse("is empty");
  return (value) => tests.every((test) => test(value));
}

function contains(whole: unknown, part: unknown): boolean {
  if (Array.isArray(whole)) return whole.some((item) => isDeepStrictEqual(item, part));
  return typeof whole === "string" && whole.toLowerCase().includes(String(part).toLowerCase());
}

function own(holder: unknown, key: string): unknown {
  return isRecord(holder) && Object.hasOwn(holder, key) ? holder[key] : undefined;
}
