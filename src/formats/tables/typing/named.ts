// What a column's name says of its values, where they read two ways. The last word counts: "cost centre" is no cost.

const WORDS = {
  figure: "qty quantity amount amt price total count value cost sales units stock balance revenue hours fee " +
    "salary payout score rate weight menge anzahl betrag preis umsatz montant prix quantité importe precio cantidad importo valor " +
    "bedrag aantal 金额 金額 数量",
  code: "id zip zipcode postcode plz code key sku ref reference no nr number phone account invoice",
  label: "title name seat apt model address",
  version: "version versions ver release edition firmware build python sdk section chapter clause " +
    "versión versione versie versão wersja версия 版本 版本号 バージョン",
};

export type Named = keyof typeof WORDS;

const KINDS = new Map(
  Object.entries(WORDS).flatMap(([kind, words]) => words.split(" ").map((word) => [word, kind as Named])),
);

/** A unit in brackets, as in "Price (EUR)", is passed over. */
export function namedFor(name: string): Named | undefined {
  const words = name.replace(/[([].*/, "").match(/\p{Lu}?\p{Ll}+|\p{L}+/gu) ?? [];
  const [last = "", before] = words.map((word) => word.toLowerCase()).reverse();
  // A version's number or name is a version.
  if (KINDS.get(before) === "version" && /^(?:no|nr|num|number|id|name|string|tag)$/.test(last)) return "version";
  // "Seats" and "invoices" are counts, and no seat or invoice.
  return KINDS.get(last) ?? (KINDS.get(last.replace(/s$/, "")) === "figure" ? "figure" : undefined);
}
