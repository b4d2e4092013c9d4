// The methods that take a RegExp, before and after a program could notice their shortcuts.
const show = (...values) => console.log(JSON.stringify(values));

function tour(make) {
  show("a1b22".replace(make("(?<n>\\d)+", "g"), "[$<n>|$<none>|$01|$2|$`|$']"), "😀x".replace(make("", "gu"), "-"));
  show("a1b".replace(make("(?<n>\\d)(x)?", ""), (...args) => JSON.stringify(args)), "aaba".match(make("a", "gy")));
  show("a, b,c".split(make("(,)\\s*", ""), 4), "ab".split(make("", "")), "".split(make("x*", "")), "ab".search(make("b", "g")));
  show(Array.from("a1b2".matchAll(make("\\d|$", "g")), (match) => [match[0], match.index]));
}
tour(RegExp);
class Subclass extends RegExp {}
tour((source, flags) => new Subclass(source, flags));

const sticky = /a/y;
show(sticky.test("aab"), sticky.lastIndex, "aab".replace(sticky, "x"), sticky.lastIndex, sticky.test("aab"), sticky.lastIndex);

/(b)(x)?(c)/.test("abcd");
/nothing/.test("else");
show(RegExp.$1, RegExp.$2, RegExp.$9, RegExp.lastMatch, RegExp.lastParen, RegExp["$`"], RegExp["$'"], RegExp.input);
show("abc".replace(/(.)/g, () => RegExp.$1));

show(RegExp("/[/]\n").source, RegExp("", "yg").toString(), /a/.compile("b", "i").test("B"), RegExp.escape("1.5 a-é\n"));

for (const [source, flags] of [["(", ""], ["a**", ""], ["[b-a]", ""], ["\\p{Nope}", "u"], ["(?<a>.)(?<a>.)", ""], ["[^\\q{ab}]", "v"], ["", "gg"]]) {
  try {
    RegExp(source, flags);
  } catch (error) {
    console.log(`${error.name}: ${error.message}`);
  }
}

const { exec } = RegExp.prototype;
let calls = 0;
RegExp.prototype.exec = function (text) {
  calls++;
  return exec.call(this, text);
};
tour(RegExp);
show(calls);
