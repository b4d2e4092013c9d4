// Results that an integer cannot hold, and iteration that goes by index until something could tell.
const show = (value: number): string => (Object.is(value, -0) ? "-0" : String(value));

function sums(a: number, b: number): string {
  let text = "";
  for (let i = 0; i < 3; i++) text = [a * b + b * a, (b % 2) + a * b, Math.round(b / 8) + Math.ceil(b / 8), a * b + 1].map(show).join(" ");
  return text;
}
for (const [a, b] of [[2, 3], [0, -2], [-1, 0], [0, 0]]) console.log(sums(a, b));

function remainders(a: number): string {
  let text = "";
  for (let i = 0; i < 3; i++) text = [a % 2, a % -3, (a / 1) % 4, a % 0].map(show).join(" ");
  return text;
}
for (const a of [7.5, 12, -12, -7, -0, 2 ** 60]) console.log(remainders(a));

function total(values: Float64Array, during: (seen: number) => void): string {
  let seen = 0;
  try {
    for (const value of values) during((seen += value));
  } catch (error) {
    return `${seen} ${(error as Error).name}`;
  }
  return String(seen);
}
const values = new Float64Array([1, 2, 3]);
console.log(total(values, () => {}), total(new Float64Array(0), () => {}));
console.log(total(values, (seen) => seen === 3 && values.buffer.transfer()));

function characters(text: string): string {
  let spaced = "";
  for (const character of text) spaced += `<${character}>`;
  return spaced;
}
console.log(characters("añb"), characters("a😀b"));
String.prototype[Symbol.iterator] = function* (): Generator<string, undefined> {
  yield "patched";
};
console.log(characters("ab"));

function digits(text: string): number {
  let count = 0;
  while (text.charCodeAt(count) >= 48) count++;
  return count;
}
console.log(digits("12 3"), digits("123"), digits(""));
