// `charCodeAt`, `codePointAt` and `push` are in line in generic code, for their usual operands only.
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
