import { invalid, ToolError } from "../../../core/errors.ts";
import { CONSTANTS, FUNCTIONS, literal, type Operation, OPERATORS } from "./operations.ts";
import { describe, type Token, tokenize } from "./tokens.ts";

/** Replaces the last `operands` values on a stack with one. A list of steps needs no recursion, however long it is. */
export interface Step {
  apply: Operation;
  operands: number;
}

const MAX_LENGTH = 100_000;
const MAX_DEPTH = 200;

export function parse(expression: string): Step[] {
  if (expression.length > MAX_LENGTH) {
    throw new ToolError("too_large", `The expression is longer than ${MAX_LENGTH} characters`, {
      hint: "Calculate it in parts",
    });
  }
  if (!expression.trim()) throw invalid("The expression is empty", "Pass one such as 2 * (3 + 4)");
  return new Parser(tokenize(expression)).parse();
}

/** One method for each level of binding, loosest first. */
class Parser {
  #steps: Step[] = [];
  #at = 0;
  #depth = 0;

  constructor(private tokens: Token[]) {}

  parse(): Step[] {
    this.#sum();
    this.#expect("", "an operator");
    return this.#steps;
  }

  #sum(): void {
    this.#product();
    for (let sign; (sign = this.#take("+", "-"));) {
      this.#product();
      this.#emit(OPERATORS[sign], 2);
    }
  }

  #product(): void {
    this.#signed();
    for (let sign; (sign = this.#take("*", "/", "%"));) {
      this.#signed();
      this.#emit(OPERATORS[sign], 2);
    }
  }

  #signed(): void {
    if (++this.#depth > MAX_DEPTH) {
      throw invalid(`The expression is nested more than ${MAX_DEPTH} deep`, "Calculate it in parts");
    }
    const sign = this.#take("+", "-", "√");
    if (sign) this.#signed();
    else this.#power();
    if (sign === "-") this.#emit(OPERATORS.negate, 1);
    if (sign === "√") this.#emit(FUNCTIONS.get("sqrt")!.apply, 1);
    this.#depth--;
  }

  #power(): void {
    this.#operand();
    if (this.#take("!")) this.#emit(OPERATORS["!"], 1);
    if (!this.#take("^")) return;
    this.#signed();
    this.#emit(OPERATORS["^"], 2);
  }

  #operand(): void {
    const token = this.tokens[this.#at++];
    if (token.kind === "name") return this.#named(token);
    if (token.kind === "number") {
      const [mantissa, exponent = "0"] = token.text.split("e");
      const [whole, decimals = ""] = mantissa.split(".");
      return this.#emit(literal(BigInt(whole + decimals), BigInt(exponent) - BigInt(decimals.length)), 0);
    }
    if (token.text !== "(") throw invalid(`Expected a number but found ${describe(token)}`, hintFor(token));
    this.#sum();
    this.#expect(")", 'an operator or ")"');
  }

  #named(token: Token): void {
    const constant = CONSTANTS.get(token.text);
    if (constant) return this.#emit(constant, 0);
    const known = FUNCTIONS.get(token.text);
    if (!known) {
      const names = [...FUNCTIONS.keys(), ...CONSTANTS.keys()].join(", ");
      throw invalid(`Unknown name ${describe(token)}`, `The names are: ${names}`);
    }
    this.#expect("(", `"(" after ${token.text}`);
    let operands = 0;
    do {
      this.#sum();
      operands++;
    } while (this.#take(","));
    this.#expect(")", 'an operator or ")"');
    if (operands > known.most) {
      throw invalid(`${describe(token)} was given ${operands} values, and takes at most ${known.most}`, COMMA_HINT);
    }
    this.#emit(known.apply, operands);
  }

  #take<Sign extends string>(...signs: Sign[]): Sign | undefined {
    const found = signs.find((sign) => sign === this.tokens[this.#at].text);
    if (found !== undefined) this.#at++;
    return found;
  }

  #expect(text: string, wanted: string): void {
    const token = this.tokens[this.#at];
    if (this.#take(text) === undefined) {
      throw invalid(`Expected ${wanted} but found ${describe(token)}`, hintFor(token));
    }
  }

  #emit(apply: Operation, operands: number): void {
    this.#steps.push({ apply, operands });
  }
}

const COMMA_HINT = "A comma only separates a function's values: write 1234.5 for 1,234.5";

function hintFor({ kind, text }: Token): string {
  if (text === ",") return COMMA_HINT;
  if (kind === "number" || kind === "name" || text === "(") return "Write out every * and bracket: 2*pi, sqrt(2)";
  return "Use numbers, + - * / % ^ !, and round brackets in pairs";
}
