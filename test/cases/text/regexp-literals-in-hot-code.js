// Literals in hot code become C. Each must match what the same pattern matches when it is made at run time.
let seed = 1;
const random = (bound) => (seed = (seed * 48271) % 2147483647) % bound;
const PIECES = ["a", "a", "b", "b", "c", "ab", "1", "23", " ", "\n", "@", '"', ",", "é", "É", "_", "$", "Ab"];
// Text with one of these is UTF-16, and has a search of its own.
PIECES.push("€", "\u2028", "\u212a");

function patterns() {
  return [
    /(a)((a+)?(b+)?(c))*/g,
    /(a*)*b|(?:a|){3}c/g,
    /(?:(a)|b){2,3}?c/g,
    /([a-z]{2,})@(\w*)/g,
    /[a-c]*@/g,
    /\w*?\d$/gm,
    /".*"(?=,)/g,
    /"[^"]*"/gs,
    /(?=(a+))a*b/g,
    /(.*?)a(?!(a+)b)(.)/g,
    /(?<=(\d+)(\d+)) |(?<!\$)\d/g,
    /\b(?:ab|abc|b1)\B/gi,
    /é+[^ -~]?|\u0100/gi,
    /^\s*(?<word>\p{L}+)/gmu,
    /\s*(?:(\d+)|([a-z_]\w*)|(\S))/y,
    /[ab]{2}\d{1,2}?(?![a ])/g,
    /^a|b$|/g,
    /[^]{3,5}1/g,
    /(?:ab)+a?b/g,
    /b+?[ ,]*$/g,
  ];
}

const summary = (pattern, text) =>
  JSON.stringify([...(pattern.global ? text.matchAll(pattern) : [pattern.exec(text)])].map((m) => [m, m?.index, m?.groups]));

const hashes = [];
let differences = 0;
for (let round = 0; round < 1500; round++) {
  const text = Array.from({ length: random(14) }, () => PIECES[random(PIECES.length)]).join("");
  patterns().forEach((literal, index) => {
    const found = summary(literal, text);
    if (found !== summary(new RegExp(`(?:${literal.source})`, literal.flags), text)) differences++;
    for (let i = 0; i < found.length; i++) hashes[index] = (Math.imul(hashes[index], 31) + found.charCodeAt(i)) | 0;
  });
}
console.log(differences, hashes.join(" "));

// A literal makes a new object each time, and a patched method is seen by one that has matched before.
const digits = () => /\d/g;
const first = digits();
console.log(first.test("1"), first.lastIndex, digits().lastIndex, first === digits());
first.lastIndex = { valueOf: () => 1 };
console.log(first.exec("12")[0], first.compile("a").test("a"), digits().test("1"));
RegExp.prototype[Symbol.replace] = () => "patched";
RegExp.prototype.exec = () => null;
console.log("1".replace(digits(), ""), digits().test("1"), "1".match(digits()));
