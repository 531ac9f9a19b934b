// What a search knows of English, beyond the stems that SQLite gives it. Words are in lower case.

/** They shape a question and say nothing of its subject. Words such as "not", "off" and "before" do say something. */
const STOP_WORDS = new Set(
  `a an the this that these those some any each such other another both either
  i me my mine myself we us our ours ourselves you your yours yourself he him his himself she her hers herself
  it its itself they them their theirs themselves what which who whom whose when where why how whether
  am is are was were be been being do does did doing done have has had having
  can could shall should will would might must
  about as at by for from in into of on onto to with within during through than
  and or but if because so then while there here also just very too much many ever`.split(/\s+/),
);

/** Forms that no stemmer brings together. Those that are as often another word, such as "bit" and "rose", are left out. */
const IRREGULAR = `arise arose arisen, awake awoke awoken, beat beaten, become became, begin began begun, bend bent,
  bind bound, bite bitten, bleed bled, blow blew blown, break broke broken, breed bred, bring brought, build built,
  burn burnt, buy bought, catch caught, choose chose chosen choice, come came, creep crept, deal dealt, die died dying,
  dig dug, draw drew drawn, dream dreamt, drink drank drunk, drive drove driven, eat ate eaten, fall fell fallen,
  feed fed, feel felt, fight fought, find found, flee fled, fly flew flown, forbid forbade forbidden,
  forget forgot forgotten, forgive forgave forgiven, freeze froze frozen, get got gotten, give gave given,
  go goes went gone, grow grew grown, hang hung, hear heard, hide hid hidden, hold held, keep kept, know knew known,
  lay laid, lead led, leap leapt, learn learnt, leave left, lend lent, light lit, lose lost, make made, mean meant,
  meet met, mistake mistook mistaken, overcome overcame, override overrode overridden, oversee oversaw overseen,
  overwrite overwrote overwritten, pay paid payment, rebuild rebuilt, rerun reran, resend resent, rewrite rewrote rewritten,
  ride rode ridden, ring rang rung, rise risen, run ran, say said, see saw seen, seek sought, sell sold, send sent,
  shake shook shaken, shine shone, shoot shot, show shown, shrink shrank shrunk, sing sang sung, sink sank sunk,
  sit sat, sleep slept, slide slid, speak spoke spoken, speed sped, spell spelt, spend spent, spin spun, stand stood,
  steal stole stolen, stick stuck, strike struck, swear swore sworn, sweep swept, swim swam swum, swing swung,
  take took taken, teach taught, tear tore torn, tell told, think thought, throw threw thrown,
  undergo underwent undergone, understand understood, undo undid undone, wake woke woken, wear wore worn, weep wept,
  win won, withdraw withdrew withdrawn, write wrote written,
  analysis analyses, child children, criterion criteria, foot feet, half halves, index indices, knife knives,
  man men, matrix matrices, mouse mice, person people, shelf shelves, tooth teeth, vertex vertices, wife wives,
  woman women,
  decide decided decision, deliver delivered delivery, deploy deployed deployment, describe described description,
  employ employed employment, fail failed failure, modify modified modification, notify notified notification,
  recover recovered recovery, subscribe subscribed subscription, verify verified verification`;

const FAMILIES = new Map(
  IRREGULAR.split(/,\s+/).map((forms) => forms.split(" ")).flatMap((forms) => forms.map((form) => [form, forms])),
);

export function isStopWord(word: string): boolean {
  return STOP_WORDS.has(word);
}

/** All the forms of an irregular word, the plain one first: "buying" gives buy and bought. Other words have none. */
export function irregularForms(word: string): string[] {
  const stem = word.replace(/(s|ing)$/, "");
  const plain = word.endsWith("ing") ? [`${stem}e`, stem, stem.replace(/(.)\1$/, "$1")] : [stem];
  return [word, ...plain].map((form) => FAMILIES.get(form)).find(Boolean) ?? [];
}
