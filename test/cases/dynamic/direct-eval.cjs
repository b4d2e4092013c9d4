// Text that is made at run time sees, assigns and adds to the scope around a direct eval.
/* oxlint-disable no-eval, no-with, no-delete-var, no-unused-private-class-members, constructor-super */
const text = (value) => value;
function attempt(name, action) {
  try {
    console.log(name, action());
  } catch (error) {
    console.log(name, error.name, error.message);
  }
}

attempt("variables", () => {
  let count = 1;
  eval(text("count++; var added = 5; function sum() { return count + added }"));
  const later = () => [count, added, sum(), delete added, typeof added];
  return later();
});
attempt("strict text keeps its own", () => (eval(text("'use strict'; var own = 1")), typeof own));
attempt("hot loop", () => {
  let total = 0;
  for (let i = 0; i < 5000; i++) total += i % 1000 ? 1 : eval(text("total = total / 2 + 0.25, i"));
  return total;
});
attempt("each turn", () => {
  const readers = [];
  for (let i = 0; i < 3; i++) readers.push(eval(text("() => i")));
  return readers.map((read) => read());
});
attempt("dead zone", () => {
  eval(text("late"));
  let late;
});
attempt("constant", () => {
  const fixed = 1;
  eval(text("fixed = 2"));
});
attempt("clash", () => {
  let taken;
  eval(text("var taken"));
});
attempt("arguments", () =>
  (function (first) {
    eval(text("arguments[0] = 'changed'"));
    return [first, eval(text("arguments.length")), eval(text("this")).name, eval(text("new.target"))];
  }).call({ name: "self" }, 1, 2),
);
attempt("with", () => {
  with ({ inside: 7, self() { return this.inside; } }) return eval(text("inside + self() + eval('inside')"));
});
attempt("classes", () => {
  class Base { greet() { return "base"; } }
  class Derived extends Base {
    #secret = 42;
    #twice() { return 2 * this.#secret; }
    constructor() { eval(text("super()")); }
    reveal() { return eval(text("[super.greet(), this.#twice(), #secret in this]")); }
  }
  return new Derived().reveal();
});
attempt("completion", () => ["1; if (0) 2", "3; var a", "try { 4 } finally { 5 }", "do { 6; break } while (0)"].map((each) => eval(each)));
attempt("indirect", () => {
  const local = 1;
  return [(0, eval)(text("typeof local")), (0, eval)(text("var made = 3; made")), globalThis.made];
});
attempt("kinds of function", () => {
  const Generator = function* () {}.constructor;
  class Callable extends Function {}
  const callable = new Callable("a", text("return a"));
  return [[...Generator("n", text("yield n; yield n + 1"))(1)], callable instanceof Callable, String(callable)];
});
for (const parts of [["/*", "*/) {"], ["", "}); (function () {"]]) {
  try {
    Function(...parts);
  } catch (error) {
    console.log("parts stay apart", error.name);
  }
}
attempt("syntax", () => Function(text("a b")));
attempt("globals that the program never names", () => Function(`return new U${"RL"}("http://a/b?c").search`)());
