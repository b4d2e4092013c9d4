// A text is one key whether it is static, built, a slice, or kept as UTF-16.
const asWide = (text) => `\u0100${text}`.slice(1);
const built = (text) => [...text].join("");
const literals = { "": 0, a: 1, length: 2, eightchr: 3, ninechars: 4, "é\0": 5, "a text that is long enough to share": 6 };
const names = Object.keys(literals);
const map = new Map(Object.entries(literals));
for (const form of [asWide, built, (text) => text]) {
  console.log(names.map((name) => `${map.get(form(name))}${literals[form(name)]}`).join(" "));
}
console.log(map.has("é"), map.has("\u0161"), new Set([1n << 70n, 2n ** 70n, -(2n ** 70n), 0n, -0n]).size);
