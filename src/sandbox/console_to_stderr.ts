// stdout carries the protocol, so importing this sends every `console` method that would write there to stderr.
const TO_STDOUT = "log info debug dir dirxml table group count timeLog timeEnd clear".split(" ");
Object.assign(console, Object.fromEntries(TO_STDOUT.map((method) => [method, console.error])));
