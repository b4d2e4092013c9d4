/* oxlint-disable no-eval, no-unused-vars */
const add = new Function("a", "b", "return a + b");
console.log(add(1, 2), add.name, JSON.stringify(`${add}`), Function("return this")() === globalThis);

function direct(x) {
  const y = 2;
  return [eval("x += y; if (x) { x * 10 } else { 0 }"), x, (0, eval)("typeof y"), eval(42)];
}
console.log(direct(1));

try {
  new Function("let let");
} catch (error) {
  console.log(error.name);
}
console.log(((Function) => Function("not code"))((text) => text));
