// Patterns that modules build as they load are compiled ahead. The build's guess at their text may be wrong.
import { tokens } from "./tokens.cjs";

function edit(pattern, flags = "") {
  let { source } = pattern;
  const editor = {
    replace(name, part) {
      source = source.replace(name, part.source ?? part);
      return editor;
    },
    build: () => new RegExp(source, flags),
  };
  return editor;
}

const keywords = ["if", "else", "while"].map((word) => `(${word})`).join("|");
// The build sees neither which way the branch goes, nor that `trim` is replaced.
const unit = process.argv.length > 99 ? "px" : "em";
String.prototype.trim = () => "y+";

const patterns = [
  edit(/^(word)=(word)$/, "i").replace(/word/g, /[a-z]+/).build(),
  RegExp(`\\b(?:${keywords})\\b`, "g"),
  new RegExp(String.raw`(\d+)${unit}`),
  new RegExp(" x+ ".trim()),
  new RegExp(/e(l)/, "dy"),
  new RegExp("\ud83d"),
  new RegExp("\ud83e"),
  new RegExp(""),
  ...tokens,
];

for (const [source, flags] of [["(", ""], ["a", "gg"], ["\\p{Nothing}", "u"]]) {
  try {
    new RegExp(source, flags);
  } catch (error) {
    console.log(error.name);
  }
}

function search(text) {
  const found = [];
  for (const pattern of patterns) found.push(text.match(pattern)?.join() ?? "-");
  return JSON.stringify(found);
}
for (const text of ["Key=VALUE", "else 12px 3em", "xx yyy", "v1.22.333", "1.2.3456 €", "😀", "🤔"]) console.log(search(text));
