// Articles and particles that are written as part of a word. With no dictionary these are guesses, so they rank lower.

/** The article, alone and with the commonest words that join it. Hebrew's "in" and "to" swallow it. */
const ARTICLES = [
  { script: /^\p{sc=Arabic}{3,}$/u, forms: ["وال", "بال", "فال", "لل", "ال"] },
  { script: /^\p{sc=Hebrew}{3,}$/u, forms: ["וה", "שה", "מה", "ה", "ב", "ל", "ו"] },
];
/** It must leave two syllables, since one is found in too many other words. */
const PARTICLE = /(?<=..)(?:(?:에서|에게|으로|부터|까지|[에로와과])[는도의]?|[이가은는을를의도만])$/u;

/** An Arabic or Hebrew word with and without each article. Other words have no such forms. */
export function articleForms(word: string): string[] {
  const { script, forms } = ARTICLES.find(({ script }) => script.test(word)) ?? {};
  if (!script || !forms) return [];
  // What looks like an article may be the word's own first letter, so the word itself is a stem too.
  const stems = forms.filter((form) => word.startsWith(form)).map((form) => word.slice(form.length));
  return [word, ...stems.filter((stem) => script.test(stem))]
    .flatMap((stem) => [stem, ...forms.map((form) => form + stem)]);
}

/** How many syllables at the end of a Korean word are its particle. */
export function particleLength(word: string): number {
  return PARTICLE.exec(word)?.[0].length ?? 0;
}
