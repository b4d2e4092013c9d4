// Constant text keeps half of a surrogate pair, and a bad pattern in it is an error only when it is evaluated.
/* oxlint-disable no-eval */
console.log(eval("'\uD801'").charCodeAt(0), new Function("return '\uDCA4'")().charCodeAt(0));
for (const attempt of [() => eval("/(?<a\uD801>.)/u"), () => eval("/(/"), () => new Function("return /\\p{No_Such}/u")]) {
  try {
    attempt();
  } catch (error) {
    console.log(error.name);
  }
}
