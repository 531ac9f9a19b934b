// The names of the months in English, German, French, Spanish, Italian, Portuguese, Dutch and the Nordic languages.

const MONTHS = [
  "january januar jänner janvier enero gennaio janeiro januari",
  "february februar février febrero febbraio fevereiro februari",
  "march märz mrz mars marzo março maart mrt marts",
  "april avril abril aprile",
  "may mai mayo maggio maio mei maj",
  "june juni juin junio giugno junho",
  "july juli juillet julio luglio julho",
  "august août agosto augustus augusti",
  "september septembre septiembre settembre setembro",
  "october oktober octobre octubre ottobre outubro",
  "november novembre noviembre novembro",
  "december dezember décembre diciembre dicembre dezembro desember",
];

/** Each name, and each way to cut it to a few letters. */
const NUMBERS = new Map(
  MONTHS.flatMap((names, month) =>
    names.split(" ").flatMap((name) => [name, name.slice(0, 3), name.slice(0, 4), name.slice(0, 5)])
      // "jui" starts both juin and juillet.
      .filter((name) => name !== "jui").map((name) => [name, month + 1] as const)
  ),
);

/** From 1, or 0 for any other word. */
export function monthNumber(name: string): number {
  return NUMBERS.get(name.toLowerCase()) ?? 0;
}
