// What patterns match, with an eye on each shortcut that the matcher takes.
const cases = [
  [/(z)((a+)?(b+)?(c))*/, "zaacbbbcac"],
  [/(a*)*b|(?:a|){3}c/, "aac"],
  [/(?:(a)|b){2,3}?c/, "abbc"],
  [/[a-z]+@[a-z]+/, "no one at all@home"],
  [/(\w+)\1!/, "xabab!"],
  [/\w*?\d$/m, "a1b c2\nd"],
  [/".*"(?=,)/, '"a","b","c"'],
  [/(?=(a+))a*b\1/, "baaabac"],
  [/(.*?)a(?!(a+)b\2c)(.*)/, "baaabaac"],
  [/(?<=(\d+)(\d+))$/, "1053"],
  [/(?<=\1(a))b|(?<!\$)\d/, "$1aab"],
  [/(?<year>\d{4})-\d\d|\d\d-(?<year>\d{4})\k<year>/, "12-20312031"],
  [/(?i:a(?-i:b))c/, "ABc Abc"],
  [/(é)\1[k-s]\b/iu, "éÉ\u212a"],
  [/ſ|\u212a/i, "sk"],
  [/^.+(.)$/u, "😀😀😀"],
  [/\ude00/u, "😀"],
  [/\ude00/, "😀"],
  [/\p{Script=Greek}+\P{L}\p{scx=Deva}/u, "abγδ1\u0951"],
  [/[[\p{L}--[a-z]]&&\p{ASCII}]+/v, "abCDé"],
  [/[\q{abc|ab|}x]c/v, "abc"],
  [/\p{RGI_Emoji}/v, "a👨‍👩‍👧🇳🇿"],
  [new RegExp("\\8\\12[\\c1\\d-x]{,2}\\c]"), "8\n-{,2}\\c]"],
];
for (const [pattern, text] of cases) {
  const match = pattern.exec(text);
  console.log(String(pattern), JSON.stringify([match, match?.index, match?.groups]));
}

const { indices } = /(?<a>b)(x)?/d.exec("abc");
console.log(JSON.stringify([indices, indices.groups]));
console.log(/^(?:a|ab)*$/.test("ab".repeat(500000)), /\s+$/.test(" ".repeat(20000) + "x"));

const names = Array.from({ length: 70 }, (_, i) => `(?<g${i}>.)`);
for (const count of [1, 32, 70]) {
  console.log(Object.values(new RegExp(names.slice(0, count).join("")).exec("0123456789".repeat(7)).groups).join(""));
}
