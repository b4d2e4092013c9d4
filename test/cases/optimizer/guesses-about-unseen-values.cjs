// Each guess about a value that the flow cannot guard turns out wrong, in the middle of a loop.
scale = function (n) {
  return 2 * n;
};
function scaled(count, replaceAt) {
  let sum = 0;
  for (let i = 0; i < count; i++) {
    if (i === replaceAt) globalThis[["scale"][0]] = (n) => `${n}`;
    sum += scale(i);
  }
  return sum;
}
console.log(scaled(100, -1), scaled(8, 5));

function Tally(counts) {
  this.early = this.total();
  this[["counts"][0]] = counts;
  this.counts ??= [1, 2, 3];
  this.late = this.total();
}
Tally.prototype.total = function () {
  let sum = 0;
  for (let i = 0; i < this.counts?.length; i++) sum += this.counts[i];
  return sum;
};
for (const text of ["null", "[1.5, 2]", '"ab"', '{ "length": 1 }']) console.log(new Tally(JSON.parse(text)));

function countEqual(values) {
  const counts = [];
  for (const left of values) {
    let count = 0;
    for (const right of values) if (left === right) count++;
    counts.push(count);
  }
  return counts.join("");
}
const [symbol, object] = [Symbol("a"), {}];
const keyed = new Map(Array.from({ length: 8 }, () => [{}, 0]));
const texts = ["a", "ab", ["a", "b"].join(""), "xab".slice(1), "a".repeat(40), "a".repeat(39) + "a", "", "1"];
const numbers = [0, -0, 1, 1.5, 3 / 2, 2 ** 31, 2 ** 30 * 2, NaN, 1n, BigInt(1), 2n ** 70n, 2n ** 70n];
console.log(countEqual([...texts, ...numbers, symbol, symbol, object, object, null, undefined, true, ...keyed.keys()]));
