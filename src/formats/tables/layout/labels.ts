// The words by which a row calls itself a total.
import type { Field } from "../fields.ts";

const SUBTOTAL = "sub-? ?total[es]?|subtotaal|zwischen(?:summe|total)|teilsumme|sous-total|delsumma|välisumma|" +
  "ara toplam|mezisoučet|подытог|小[计計]|소계";
const TOTAL =
  "(?:grand |gran |overall |report |running )?total(?:s|e|es|i|t|aal)?(?: (?:général|general|geral|generale|complessivo))?|" +
  "sum|sums|summen?|summa|suma(?: total)?|somme|somma|soma|totaux|totaal|eindtotaal|gesamt(?:summe|betrag|ergebnis)?|" +
  "(?:end|netto|brutto|rechnungs)(?:summe|betrag)|insgesamt|(?:importe|montant|valor|importo) total[e]?|i alt|yhteensä|kokku|iš viso|kopā|razem|" +
  "ogółem|łącznie|celkem|celkom|spolu|součet|összesen|végösszeg|ukupno|skupaj|(?:genel )?toplam|jumlah|tổng(?: cộng)?|" +
  'σύνολο|итого|всего|общий итог|сумма|разом|всього|усього|общо|סה"כ|סה״כ|المجموع|الإجمالي|कुल|รวม|' +
  "[合总總総][计計]|共[计計]|[总總]额|总和|計|합계|총계|σ|∑";
/** What follows "Total" in a report, and not in the name of a film or a firm. */
const SUBJECT =
  "for|of|für|de|des|du|all|to|sales|amounts?|revenues?|income|costs?|expenses?|expenditures?|spend|spent|due|" +
  "paid|payable|payments?|value|balance|net|gross|assets|liabilities|equity|current|operating|other|hours|units|items|" +
  "orders|quantity|price|credits|debits|deposits|charges|budget|incl|excl|ht|ttc|netto|brutto|q[1-4]|fy|ytd|year|month|" +
  "week|period";
const MEAN = "average|avg|mean|durchschnitt|mittelwert|moyenne|promedio|média|平均";
const BALANCE = "(?:opening|beginning|starting|previous|closing|ending|final) balance|balance (?:forward|[bc]/[fd])|" +
  "(?:balance )?(?:brought|carried) (?:forward|down)|(?:anfangs|eröffnungs|end|schluss|tages)saldo|saldovortrag|" +
  "(?:alter |neuer )?(?:kontostand|s ?a ?l ?d ?o)(?: (?:anterior|inicial|iniziale|final|finale|atual|actual|do dia))?|" +
  "(?:ancien|nouveau) solde|solde (?:initial|final|précédent)|(?:begin|eind)saldo|期[初末][余餘]额|[前次][月期]繰越";
const PART = "of which|thereof|davon|darunter|di cui|waarvan|varav|в том числе";
const AROUND = String.raw`[\s*=:：.\-–—()[\]]*`;

const whole = (words: string) => new RegExp(`^${AROUND}(?:${words})${AROUND}$`, "iu");
const KINDS = [
  ["subtotal", whole(SUBTOTAL)],
  ["total", whole(TOTAL)],
  ["balance", whole(String.raw`(?:${BALANCE})(?: (?:as (?:of|at)|at|on|[av]o?m|per|a[lu]|em) .*\d.*|[\d ./-]*)`)],
  ["part", new RegExp(`^${AROUND}(?:(?:${PART})[ :,]|其中[:：])`, "iu")],
  [
    "named",
    new RegExp(
      String.raw`^${AROUND}(?:${SUBTOTAL})[\s:：]|^${AROUND}(?:${TOTAL})(?:\s*[:：(]|\s[-–]\s|\s(?:${SUBJECT})\b)`,
      "iu",
    ),
  ],
  [
    "group",
    new RegExp(
      `^(?:${TOTAL}) ?\\d|(?: (?:totals?|${SUBTOTAL}|summe|gesamt|ergebnis|итог)|[合总總小][计計]|汇总|集計):?$`,
      "iu",
    ),
  ],
  [
    "loose",
    new RegExp(
      `^(?:${TOTAL})\\s|^(?:all|alle|overall|both|ytd|all \\p{L}+s|gesamt\\p{L}+|\\p{L}+(?:summe|total))$`,
      "iu",
    ),
  ],
  ["mean", whole(String.raw`(?:(?!above|below)\p{L}+ )?(?:${MEAN})(?: \p{L}+)?`)],
  ["count", whole(String.raw`(?:\p{L}+ )?count`)],
] as const;
/** Any label has a start such as these, or else such an end. Two quick tests spare most values the others. */
const START = new RegExp(
  `^${AROUND}(?:${SUBTOTAL}|${TOTAL}|${MEAN}|${BALANCE}|${PART}|count|all|overall|both|ytd|[合总總小其])`,
  "iu",
);
const END = /(?:al|ls|rage| count|me|mt|is|ог|[计計总]):?$/i;
const MAX_LENGTH = 80;

/**
 * "named" is a total of something, as "Total sales" is. "group" may be one, as "East Total" is and "Colgate Total" is
 * not. "loose" is as likely a value, as "Total Recall" and "All" are. A "balance" stands among a statement's entries,
 * and a "part" is counted in another row already.
 */
export type LabelKind = typeof KINDS[number][0];

/** Whether a label of this kind is seldom anything but a total. */
export const isSureTotal = (kind?: LabelKind) => kind === "total" || kind === "subtotal" || kind === "named";

export function labelKind(field: Field): LabelKind | undefined {
  if (typeof field !== "string" || field.length > MAX_LENGTH || !(END.test(field.slice(-7)) || START.test(field))) {
    return undefined;
  }
  // A Chinese label may be spaced out to fill its column.
  const text = field.replace(/(?<=^\p{sc=Han})\s+(?=\p{sc=Han}$)/u, "");
  return KINDS.find(([, pattern]) => pattern.test(text))?.[0];
}
