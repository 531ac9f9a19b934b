// What a column's name says of its values, where they read two ways. The last word counts: "cost centre" is no cost.

const WORDS = {
  figure: "qty quantity amount amt price total count value cost sales units stock balance revenue hours fee " +
    "salary payout score menge anzahl betrag preis umsatz montant prix quantité importe precio cantidad importo valor " +
    "bedrag aantal 金额 金額 数量",
  code: "id zip zipcode postcode plz code key sku ref reference no nr number phone account invoice",
  label: "title name seat apt model address",
  version: "version ver release firmware build python section chapter clause",
};

export type Named = keyof typeof WORDS;

const KINDS = new Map(
  Object.entries(WORDS).flatMap(([kind, words]) => words.split(" ").map((word) => [word, kind as Named])),
);

/** A unit in brackets, as in "Price (EUR)", is passed over. */
export function namedFor(name: string): Named | undefined {
  const last = name.replace(/[([].*/, "").match(/\p{Lu}?\p{Ll}+|\p{L}+/gu)?.at(-1)?.toLowerCase() ?? "";
  // "Seats" and "invoices" are counts, and no seat or invoice.
  return KINDS.get(last) ?? (KINDS.get(last.replace(/s$/, "")) === "figure" ? "figure" : undefined);
}
