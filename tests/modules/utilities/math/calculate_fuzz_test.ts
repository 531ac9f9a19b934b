import assert from "node:assert/strict";
import { Decimal } from "decimal.js";
import fc from "fast-check";
import { addAsWritten } from "../../../../src/modules/utilities/math/add.ts";
import { calculate } from "../../../../src/modules/utilities/math/calculate.ts";
import { exactRoot, gcd } from "../../../../src/modules/utilities/math/integers.ts";
import { fuzzing } from "../../../support/fuzz.ts";

const how = fuzzing(100);

// The reference keeps [top, bottom] unreduced. Division by zero gives no value.
const REFERENCE = {
  "+": ([a, b], [c, d]) => [a * d + c * b, b * d],
  "-": ([a, b], [c, d]) => [a * d - c * b, b * d],
  "*": ([a, b], [c, d]) => [a * c, b * d],
  "/": ([a, b], [c, d]) => c ? [a * d, b * c] : undefined,
  "%": ([a, b], [c, d]) => c ? [(a * d) % (c * b), b * d] : undefined,
};
const LEVEL = { "+": 1, "-": 1, "*": 2, "/": 2, "%": 2 };
// Brackets go only where they are needed, so that binding is tested too.
const atLeast = (level, part) => part.level < level ? `(${part.text})` : part.text;

const { expression } = fc.letrec((tie) => ({
  expression: fc.oneof({ maxDepth: 5, depthSize: "large" }, tie("number"), tie("pair"), tie("pair"), tie("single")),
  number: fc.tuple(fc.oneof(fc.bigInt(0n, 99n), fc.bigInt(0n, 10n ** 30n)), fc.nat(3)).map(([digits, places]) => {
    const padded = String(digits).padStart(places + 1, "0");
    const text = places ? `${padded.slice(0, -places)}.${padded.slice(-places)}` : padded;
    return { text, level: 5, value: [digits, 10n ** BigInt(places)] };
  }),
  pair: fc.tuple(tie("expression"), fc.constantFrom(...Object.keys(LEVEL)), tie("expression")).map(([a, sign, b]) => ({
    text: `${atLeast(LEVEL[sign], a)} ${sign} ${atLeast(LEVEL[sign] + 1, b)}`,
    level: LEVEL[sign],
    value: a.value && b.value && REFERENCE[sign](a.value, b.value),
  })),
  single: fc.tuple(tie("expression"), fc.bigInt(-1n, 3n)).map(([a, power]) =>
    power < 0n
      ? { text: `-${atLeast(3, a)}`, level: 3, value: a.value && [-a.value[0], a.value[1]] }
      : { text: `${atLeast(5, a)}^${power}`, level: 4, value: a.value?.map((part) => part ** power) }
  ),
}));

Deno.test("random expressions have the value that BigInt arithmetic gives", () => {
  const size = (n) => n < 0n ? -n : n;
  fc.assert(
    fc.property(expression, fc.integer({ min: 1, max: 60 }), ({ text, value }, precision) => {
      if (!value) return assert.throws(() => calculate(text, precision), { code: "invalid_input", message: /zero/ });
      const [top, bottom] = value[1] < 0n ? [-value[0], -value[1]] : value;
      const { result, exact, fraction } = calculate(text, precision);
      if (top % bottom === 0n) return assert.deepEqual([result, exact], [String(top / bottom), true]);

      let [scaled, divisor, exponent] = [size(top), bottom, 0];
      for (; scaled / divisor >= 10n ** BigInt(precision); exponent++) divisor *= 10n;
      for (; scaled / divisor < 10n ** BigInt(precision - 1); exponent--) scaled *= 10n;
      const digits = (2n * scaled + divisor) / (2n * divisor);
      assert.ok(new Decimal(result).eq(`${top < 0n ? "-" : ""}${digits}e${exponent}`), `${text} gave ${result}`);
      assert.equal(exact, scaled % divisor === 0n);
      if (fraction) assert.equal(BigInt(fraction.split("/")[0]) * bottom, BigInt(fraction.split("/")[1]) * top);
    }),
    how,
  );
});

Deno.test("each function agrees with the machine's floating point", () => {
  const names = fc.constantFrom("sqrt", "ln", "log10", "log2", "exp", "sin", "cos", "tan", "floor", "ceil", "round");
  fc.assert(
    // Sixty-fourths are the same number in decimal and in binary.
    fc.property(names, fc.integer({ min: 1, max: 40_000 }).map((n) => n / 64), (name, x) => {
      const wanted = Math[name === "ln" ? "log" : name](x);
      assert.ok(Math.abs(Number(calculate(`${name}(${x})`, 20).result) - wanted) <= Math.abs(wanted) * 1e-14);
    }),
    how,
  );
});

Deno.test("any string of pieces gives a number or a refusal", () => {
  const piece = fc.oneof(
    fc.constantFrom(..."+-*/%^!(),.e ²×０", "**", "pi", "sqrt(", "ln(", "tan(", "exp(", "round(", "gcd(", "max("),
    fc.constantFrom("0", "1", "2", "9", "0.5", "99999", "1e400", "1e-400", ")"),
    fc.string({ unit: "binary", maxLength: 1 }),
  );
  const operand = fc.constantFrom("0", "1", "-3", "0.5", "pi", "e", "99", "1e400", "1e-400", "sin(pi)", "20!");
  const { wellFormed } = fc.letrec((tie) => ({
    wellFormed: fc.oneof({ maxDepth: 3, depthSize: "large" }, operand, tie("pair"), tie("call")),
    pair: fc.tuple(tie("wellFormed"), fc.constantFrom(..."+-*/%^"), tie("wellFormed"))
      .map(([a, sign, b]) => `(${a})${sign}(${b})`),
    call: fc.tuple(fc.constantFrom("sqrt", "ln", "log2", "exp", "cos", "tan", "round", "abs", "lcm"), tie("wellFormed"))
      .map(([name, inner]) => `${name}(${inner})`),
  }));
  fc.assert(
    fc.property(fc.oneof(fc.string({ unit: piece, maxLength: 12 }), wellFormed), (text) => {
      try {
        assert.match(calculate(text, 34).result, /^-?\d+(\.\d+)?(e[+-]\d+)?$/);
      } catch (error) {
        if (!["invalid_input", "too_large"].includes(error.code)) throw error;
      }
    }),
    how,
  );
});

Deno.test("long numbers keep their common factor and their roots", () => {
  const long = fc.bigInt(1n, 1n << 6000n);
  fc.assert(
    fc.property(long, long, fc.bigInt(2n, 7n), (a, factor, degree) => {
      // These two share no factor: any of theirs would divide 1.
      assert.equal(gcd(a * factor, (a * (factor + degree) + 1n) * -factor), factor);
      assert.equal(exactRoot(a ** degree, degree), a);
      assert.equal(exactRoot(a ** degree + 1n, degree), undefined);
    }),
    { ...how, numRuns: Math.ceil(how.numRuns / 5) },
  );
});

Deno.test("add_numbers adds amounts of money to the cent", () => {
  const cents = fc.integer({ min: -1e13, max: 1e13 });
  fc.assert(
    fc.property(cents, cents, (a, b) => assert.deepEqual(addAsWritten(a / 100, b / 100), { result: (a + b) / 100 })),
    how,
  );
});
