// A frozen array has no table of its elements until something needs one. Each question is put to a new array.
const questions = [
  (list) => [Object.isFrozen(list), Object.isSealed(list), Object.isExtensible(list)],
  (list) => [Object.freeze(list), Object.seal(list), Object.isFrozen(Object.preventExtensions(list))],
  (list) => [list[0], list[1], list[9], 1 in list, Object.hasOwn(list, 0), list.length],
  (list) => Object.getOwnPropertyDescriptors(list),
  (list) => [Object.getOwnPropertyDescriptor(list, 0), Object.getOwnPropertyDescriptor(list, 1)],
  (list) => [Reflect.ownKeys(list), Object.entries({ ...list }), JSON.stringify(list), structuredClone(list)],
  (list) => [Reflect.set(list, 0, 1), Reflect.set(list, 9, 1), Reflect.set(list, "length", 0), Reflect.set(list, "x", 1), list],
  (list) => [Reflect.deleteProperty(list, 0), Reflect.deleteProperty(list, 1), Reflect.deleteProperty(list, "x"), list],
  (list) => [0, 1, "length"].map((key) => Reflect.defineProperty(list, key, { value: list[key], writable: false })),
  (list) => [Reflect.setPrototypeOf(list, null), Reflect.setPrototypeOf(list, Array.prototype)],
  (list) => [list.map((item) => [item]), list.filter(Boolean), list.concat(list), list.flat(), list.slice(1), [...list]],
  (list) => [list.map(String), list.filter(Boolean), list.concat(1), list.flat()].map((made) => made.push(0)),
  (list) => [Reflect.set(Object.create(list), 0, 1), Object.create(list)[0]],
  (list) => {
    const keys = [];
    for (const key in list) keys.push(key);
    return keys;
  },
  ...["push", "pop", "shift", "reverse", "sort", "fill"].map((method) => (list) => list[method](...(method === "sort" ? [] : [1]))),
];

function askAll(makers, some = questions) {
  for (const make of makers) {
    for (const question of some) {
      let answer;
      try {
        answer = question(Object.freeze(make()));
      } catch (error) {
        answer = error.name;
      }
      console.log("%j", answer);
    }
  }
}

askAll([() => [], () => [1, 2], () => [0.5, -0], () => Object.assign(["a"], { 2: {} }), () => Object.assign([1], { named: 2 })]);

const species = Object.getOwnPropertyDescriptor(Array, Symbol.species);
Object.defineProperty(Array, Symbol.species, { value: class Other extends Array {}, configurable: true });
const made = Object.freeze([1]).map(String).constructor.name;
Object.defineProperty(Array, Symbol.species, species);
Array.prototype[1] = "inherited";
const filled = Object.freeze(Object.assign(["a"], { 2: "c" })).filter(Boolean);
delete Array.prototype[1];
console.log(made, filled);

// The one built-in that is born frozen makes its properties late too.
function argumentsOf() {
  return arguments;
}
console.log(Object.isFrozen(Object.getOwnPropertyDescriptor(argumentsOf(), "callee").get));
