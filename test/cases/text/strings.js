// String.prototype at its edges, in Latin-1 and UTF-16.
const show = (...values) => console.log(JSON.stringify(values));
function attempt(action) {
  try {
    show(action());
  } catch (error) {
    console.log(`${error.name}: ${error.message}`);
  }
}

for (const text of ["a-b--c", "α-β--γ"]) {
  show(text.split("-"), text.split("--"), text.split("", 3), text.split("-", 0), text.split());
  show(text.indexOf("--"), text.indexOf("", 99), text.lastIndexOf("-", NaN), text.lastIndexOf("-", 2), text.includes("γ"));
  show(text.slice(-3, -1), text.substring(4, 1), text.substr(-2, 9), text.at(-1), text.endsWith("-", 2));
  show(text.padStart(11, "é€"), text.padEnd(9, ""), text.repeat(2), text.replaceAll("-", "[$`|$'|$&|$$|$1|$]"));
  show(text.replaceAll("", "."), text.replace("-", (found, at, all) => at + found + all));
}

// Many false starts move the search to its linear method, which must skip matches at odd bytes.
show(("a".repeat(99) + "b").indexOf("aab"), ("\u6161".repeat(40) + "\u6261\u6100\u0062").indexOf("\u6161\u0062"));
show(("€" + "a".repeat(99) + "b").indexOf("aab"), "a".repeat(99).indexOf("€ab".slice(1)));

show([..."a😀\ud83d"], "😀".codePointAt(1), "a\udc00😀".toWellFormed(), "😀".isWellFormed(), " \ufeff\u2028x\n".trim());
show(String.fromCharCode(65.9, 0x10041), String.fromCodePoint(0x1f600, 97), String.raw`a\n${1}b`, "x".anchor('"'));
show(encodeURIComponent("a b/é€😀~"), encodeURI("a b/?#[]"), decodeURI("%2F%20%C3%A9"), escape("é€ +"), unescape("%u20AC%E9%zz"));

attempt(() => "a".repeat(-1));
attempt(() => "ab".repeat(2 ** 28));
attempt(() => "a".padEnd(2 ** 30));
attempt(() => "a".startsWith(/a/));
attempt(() => "a".matchAll(RegExp("a", String("i"))));
attempt(() => String.prototype.trim.call(null));
attempt(() => String.fromCodePoint(1.5));
attempt(() => decodeURIComponent("%C0%80"));
attempt(() => encodeURI("\ud800"));
