// Random operations on a dense array, whose bulk paths must agree with the same operations on an array-like object.
let seed = 12345;
function random(bound: number): number {
  seed = (Math.imul(seed, 1103515245) + 12345) >>> 0;
  return (seed >>> 8) % bound;
}

const makers: (() => unknown)[] = [() => random(50), () => random(50) / 4, () => `s${random(50)}`, () => ({ id: random(9) })];

function agree(array: unknown[], model: any): boolean {
  if (array.length !== model.length) return false;
  for (let i = 0; i < array.length; i++) if (i in array !== i in model || array[i] !== model[i]) return false;
  return true;
}

for (let kinds = 1; kinds <= makers.length; kinds++) {
  let checksum = 0;
  for (let round = 0; round < 8; round++) {
    const array: unknown[] = [];
    const model: any = { length: 0 };
    for (let step = 0; step < 500; step++) {
      // The kind widens part of the way through, while there is room at both ends.
      const value = () => makers[random(step < 200 ? 1 : kinds)]();
      const values = () => Array.from({ length: random(4) }, value);
      const place = () => random(array.length + 4) - 2;
      const calls: [string, ...unknown[]][] = [
        ["push", ...values(), value()],
        ["push", value()],
        round % 2 ? ["unshift", ...values()] : ["push", value()],
        ["shift"],
        ["shift"],
        ["pop"],
        ["splice", random(2) * place(), random(3), ...values()],
        ["fill", value(), place(), place()],
        ["copyWithin", place(), place(), place()],
        ["reverse"],
        ["indexOf", value(), place()],
        ["includes", undefined],
        ["slice", place(), place()],
        ["toSpliced", place(), 1, value()],
        ["join", "+"],
      ];
      const [name, ...args] = calls[random(calls.length)];
      const method = (Array.prototype as any)[name];
      const actual = method.apply(array, args);
      const expected = method.apply(model, args);
      const same = Array.isArray(actual) ? agree(actual, expected) : actual === expected;
      if (!same || !agree(array, model)) throw new Error(`${name} differs in round ${round}, step ${step}`);
      if (kinds > 2 && step > 300 && random(20) === 0) {
        const hole = random(array.length + 1);
        delete array[hole];
        delete model[hole];
      }
      checksum = (Math.imul(checksum, 31) + array.length + array.join().length) | 0;
    }
  }
  console.log(kinds, checksum);
}
