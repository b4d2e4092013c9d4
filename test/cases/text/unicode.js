// Case mapping, normalization and en-US collation.
const show = (...values) => console.log(values.map(escape).join(" "));

for (const text of ["Straße ÿµ×÷", "ΟΔΟΣ Σ ΑΣ.Α", "İıǅŉﬃ", "𐐀𐐨ᾳ"]) show(text.toUpperCase(), text.toLowerCase());
for (const text of ["\u212b\u1e9b\u0323", "q\u0307\u0323a\u0305\u0301", "각\u1100\u1161\u11a8", "ﬁ²\u0958\u{1d15e}"]) {
  show(...["NFC", "NFD", "NFKC", "NFKD"].map((form) => text.normalize(form)));
}

const words = "b a B A ä Ä ab aB äb a-b a_b ss ß st æ ae af ø o p côte coté cote côté 10 9 009 a10 a9 _ $ ☃ Ω я 中".split(" ");
console.log(words.toSorted((a, b) => a.localeCompare(b)).join(" "));
console.log(words.toSorted((a, b) => a.localeCompare(b, "en", { numeric: true })).join(" "));
for (const sensitivity of ["base", "accent", "case", "variant"]) {
  console.log(["A", "á", "Á", "b", "a\u0001"].map((other) => "a".localeCompare(other, undefined, { sensitivity })).join());
}
console.log("é".localeCompare("e\u0301"));
