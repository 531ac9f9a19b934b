import { roundCents } from "./money.js";

export function lineTotal({ kilos, centsPerKilo }) {
  return roundCents(kilos * centsPerKilo);
}

export function invoiceTotal(lines) {
  return lines.reduce((sum, line) => sum + lineTotal(line), 0);
}
