// `charCodeAt`, `codePointAt`, `push`, `pop` and `call` are in line in generic code, for their usual operands only.
const unit = (text, at) => [text.charCodeAt(at), text.codePointAt(at)].join("/");
const rope = "a long piece of text, ".repeat(3) + Math.min(process.argv.length, 0) + " and another long piece of text";
for (const text of ["aé", "😀", "", rope, new String("xy")])
  console.log([0, 1, -1, 2 ** 32, 0.5, "1", undefined].map((at) => unit(text, at)).join(" "));
console.log("abc".charCodeAt(1), unit({ charCodeAt: () => "own", codePointAt: String.prototype.codePointAt }, 1));

function add(list, item) {
  try {
    return list.push(item);
  } catch (error) {
    return error.name;
  }
}
const spare = () => {
  const list = ["a", "b", "c"];
  list.length = 1;
  return list;
};
class Stack extends Array {}
const fixedLength = Object.defineProperty(spare(), "length", { writable: false });
const lists = [spare(), [1], [], new Stack(), Object.freeze(spare()), Object.preventExtensions(spare()), fixedLength];
for (const list of [...lists, { length: 4, push: [].push }]) console.log(add(list, {}), add(list, 0.5), list);

Object.defineProperty(Array.prototype, 1, { set() { process.stdout.write("setter\n"); }, configurable: true });
const watched = spare();
const length = add(watched, "x");
delete Array.prototype[1];
console.log(length, watched);

const attempt = (action) => {
  try {
    return action();
  } catch (error) {
    return `${error.name}: ${error.message}`;
  }
};
const holey = (first) => Object.assign([first], { length: 2 });
const roomy = () => Object.assign(["a", "b", "c", "d"], { length: 1 });
const addThree = (list) => [list.push(1, list, "z"), list.length, list.at(-1)];
const takeLast = (list) => [list.pop(), list.length];
for (const make of [roomy, spare, () => [0.5], () => [], () => holey("a"), () => Object.freeze(roomy())])
  console.log(attempt(() => addThree(make())), attempt(() => takeLast(make())));
Array.prototype[1] = "inherited";
const inherited = takeLast(holey("a"));
delete Array.prototype[1];
console.log(inherited);

function strict(...args) {
  return `${this}(${args})`;
}
const callWith = (target) => [target.call("self"), target.call(1, 2), target.call(1, 2, 3, 4), target.call(1, 2, 3, 4, 5)];
const borrowing = { call: Function.prototype.call };
const targets = [strict, strict.bind("bound", 0), new Proxy(strict, {}), Stack, Math.max, { call: () => "own" }];
for (const target of targets) console.log(attempt(() => callWith(target)));
console.log(attempt(() => callWith(borrowing)).split(":")[0]);
