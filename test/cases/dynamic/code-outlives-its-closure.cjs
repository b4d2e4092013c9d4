// Whatever still points into code that was compiled at run time keeps it, while other code comes and goes.
const make = (body) => new Function(`${body} // ${"-".repeat(70_000)}`)();
const kept = {
  literal: make("return { first: 1, second: 2 }"),
  string: make("return 'a string of more words than an atom has'"),
  slice: make("return 'the start of it is cut off, and the rest is shared'.slice(17)"),
  generator: make("return (function* () { yield 1; yield 2; })()"),
  error: make("return new Error('made')"),
  many: Array(600).fill(make("return 'one of many strings in a long array'")),
};
kept.generator.next();
console.log(make("return (churn) => (churn(), 'the running code stayed')")(() => {
  for (let i = 0; i < 120; i++) make(`return { key${i}: 'other text that takes the place of the old' }`);
}));
console.log(kept.literal, kept.string, kept.slice, kept.generator.next(), kept.many[599]);
console.log(/<anonymous>:\d+:\d+/.exec(kept.error.stack)[0]);
