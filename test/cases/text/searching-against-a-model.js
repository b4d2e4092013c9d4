// The vectorized searches and case changes, at every length and alignment, against plain loops.
let seed = 7;
const random = (bound) => (seed = (seed * 48271) % 2147483647) % bound;
const textOf = (length, letters) => Array.from({ length }, () => letters[random(letters.length)]).join("");

function indexOf(text, needle, from) {
  for (let at = from; at + needle.length <= text.length; at++) if (text.slice(at, at + needle.length) === needle) return at;
  return -1;
}

function split(text, separator) {
  const pieces = [""];
  for (const character of text) {
    if (character === separator) pieces.push("");
    else pieces[pieces.length - 1] += character;
  }
  return pieces;
}

const wrong = [];
for (let round = 0; round < 6000; round++) {
  const letters = ["ab", "aaaaaaab", "abé", "abš\u0162", "@AZ[`az{ "][round % 5];
  const [text, needle] = [textOf(random(round % 50 ? 70 : 900), letters), textOf(1 + random(9), round % 7 ? letters : "aš")];
  const from = random(text.length + 1);
  if (text.indexOf(needle, from) !== indexOf(text, needle, from)) wrong.push(["indexOf", text, needle]);
  if (text.split(needle[0]).join("|") !== split(text, needle[0]).join("|")) wrong.push(["split", text]);
  const other = text.slice(0, random(12)) + needle;
  const at = [...text].findIndex((character, index) => character !== other[index]);
  const isLess = at < 0 ? text.length < other.length : text.charCodeAt(at) < other.charCodeAt(at);
  if (text < other !== isLess) wrong.push(["<", text, other]);
  for (const method of ["toUpperCase", "toLowerCase"])
    if (text[method]() !== [...text].map((character) => character[method]()).join("")) wrong.push([method, text]);
}
console.log(wrong, "@AZ[`az{".toUpperCase(), "@AZ[`az{é".toLowerCase(), JSON.stringify(" \u00a0a b\ufeff\n".trim()));
console.log([0.5, 1.005, 1.25, -0.004, 2.5, 999.995, 1e-30, 2 ** 51 + 0.5, 9.9999].map((x) => [0, 1, 2, 19].map((n) => x.toFixed(n)).join(" ")));
console.log(Number("007"), Number("999999999999999"), Number("9007199254740993"), parseInt("010"), parseInt("19", 8));
console.log("abcdef".slice(-Infinity, 1e300), "abcdef".slice(-2.5), "abcdef".substring(NaN, "2"), [1.5, null, true, -0].join());
console.log(["aΣ", "aΣb", "𐐀Σ", "Σ𐐀", "a𐐀'Σ'𐐀", "aΣ\ud801", "—ßŉ@[`{z"].map((text) => text.toLowerCase() + text.toUpperCase()).join());
console.log(["a b", "a", "Ab", "ab", "a\u0301", "a\0", "ab ", "a_", "", "a1", "B"].sort((a, b) => a.localeCompare(b)), [..."é😀\ud83d—"]);
