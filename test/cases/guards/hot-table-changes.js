// A table that is often read by name has its values cached as constants, until one is written.
const settings = { Limit: 1, gone: 0 };
delete settings.gone;
for (let i = 0; i < 100; i++) settings[`key${i}`] = i;

function total(change) {
  let sum = 0;
  let garbage;
  for (let i = 0; i < 300_000; i++) {
    garbage = [i, garbage && i & 7 ? garbage : undefined, {}];
    if (i === 250_000) change();
    sum += settings.Limit ?? 1000;
  }
  return sum;
}

console.log(total(() => {}));
console.log(total(() => (settings.Limit = 2)));
console.log(total(() => delete settings.Limit));
console.log(total(() => Object.assign(settings, { Limit: 3 })));
console.log(total(() => Object.defineProperty(settings, "Limit", { get: () => 5 })));
console.log(Object.keys(settings).length, Object.keys(settings).at(-1));
