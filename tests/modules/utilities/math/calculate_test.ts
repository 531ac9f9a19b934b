import assert from "node:assert/strict";
import { start } from "../../../support/holdall.ts";

Deno.test("calculate", async (t) => {
  await using server = await start({ options: ["--modules", "math"] });
  const value = (expression, precision) => server.value("calculate", { expression, precision });

  await t.step("prints only true digits where nearly all cancel", async () => {
    for (
      const [expression, result] of Object.entries({
        "(1e200 + pi) - 1e200": "3.141592653589793238462643383279503",
        "exp(1e-50) - 1": "1e-50",
        "cos(1e-50) - 1": "-5e-101",
        "sin(1e22)": "-0.8522008497671888017727058937530294",
        "(1 + 1e-100)^1e100": "2.718281828459045235360287471352662",
        "1 + exp(-1000) - 1": "5.075958897549456765291809479574337e-435",
        "sqrt(10^600 + 1) - 10^300": "5e-301",
        "sqrt(2)^2": "2",
        "10^40 + 0.5": "1e+40",
      })
    ) {
      const answer = await value(expression);
      assert.deepEqual([answer.result, answer.exact], [result, false], expression);
    }
  });

  await t.step("stays exact wherever the value is a fraction", async () => {
    for (
      const [expression, result] of Object.entries({
        "(-8)^(1/3)": "-2",
        "(4/9)^-1.5": "3.375",
        "log2(1/8)": "-3",
        "round(1.005, 2)": "1.01",
        "round(-2.5)": "-3",
        "round(1250, -2)": "1300",
        "floor(100 * PI)": "314",
        "(-1)^(10^400 + 1)": "-1",
        "25000! / 24998!": "624975000",
        "2⁻² + 10²": "100.25",
        "√16 * √(4 + 5)": "12",
        "ceil(1 + exp(-1000))": "2",
        "max(1,200,30)": "200",
        "-7 % 3": "-1",
        [Array(15_000).fill("0.1").join("+")]: "1500",
      })
    ) {
      const answer = await value(expression);
      assert.deepEqual([answer.result, answer.exact], [result, true], expression.slice(0, 40));
    }
  });

  await t.step("says when it took two values as equal", async () => {
    for (const [expression, result, precision] of [["floor(ln(8)/ln(2))", "3"], ["sqrt(1.5)^2", "2", 1]]) {
      const answer = await value(expression, precision);
      assert.deepEqual([answer.result, answer.exact], [result, false]);
      assert.match(answer.notes[0], /taken as equal/);
    }
  });

  await t.step("names the cause of a refusal", async () => {
    for (
      const [expression, code, cause] of [
        ["1/sin(pi)", "invalid_input", /zero/],
        ["tan(pi/2)", "invalid_input", /tan has no value/],
        ["(-4)^0.5", "invalid_input", /not a real/],
        ["100 + 10% - 5", "invalid_input", /not percent/],
        ["5!!", "invalid_input", /double factorial/],
        ["3²!", "invalid_input", /needs brackets/],
        ["2³^2", "invalid_input", /needs brackets/],
        ["constructor", "invalid_input", /name "constructor"/],
        ["max(1,000, 5)", "invalid_input", /comma/],
        ["max(1,500, 2,300)", "invalid_input", /comma/],
        ["1½", "invalid_input", /"½" at position 2/],
        ["2.5!", "invalid_input", /whole numbers/],
        ["(".repeat(5000) + 1, "invalid_input", /nested/],
        ["1e999999999", "too_large", /100000 digits/],
        ["2^2^2^2^2^2", "too_large", /100000 digits/],
        ["26000!", "too_large", /100000 digits/],
        ["(100!)!", "too_large", /100000 digits/],
        ["1 + exp(-5000) - 1", "too_large", /Being sure/],
        ["sin(1e3000)", "too_large", /Being sure/],
      ]
    ) {
      const failure = await server.failure("calculate", { expression });
      assert.equal(failure.code, code, expression);
      assert.match(failure.message, cause);
    }
  });

  await t.step("add_numbers never passes off a rounded sum as whole", async () => {
    assert.match((await server.value("add_numbers", { a: 1e20, b: 0.1 })).notes[0], /rounded/);
    assert.match((await server.failure("add_numbers", { a: 2 ** 53 + 2, b: 1 })).hint, /calculate/);
  });
});

Deno.test("a long calculation is stopped at the deadline, and the next one works", async () => {
  await using server = await start({ options: ["--modules", "math", "--timeout", "2"] });
  const endless = { expression: Array(2000).fill("2^pi").join("+"), precision: 1000 };
  assert.equal((await server.failure("calculate", endless)).code, "timeout");
  assert.equal((await server.value("calculate", { expression: "6*7" })).result, "42");
});
