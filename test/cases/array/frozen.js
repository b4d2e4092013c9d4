/* oxlint-disable no-sparse-arrays */
// A frozen array keeps a copy of its elements for reading, which must agree with its properties.
const holed = [1, , 2.5];
const arrays = [[], [1, 2, 3], [0.5, -0], holed, ["a", { b: 1 }], Object.seal([1, 2]), Object.assign([1], { name: "n" })];
for (const array of arrays) {
  console.log(Object.isFrozen(array), Object.isSealed(array));
  Object.freeze(array);
  for (let i = 0; i < 1e5; i++) globalThis.garbage = [i];
  console.log(Object.isFrozen(array), [...array], array.slice(), array[-1], array[array.length], 1 in array);
  console.log(Reflect.set(array, 0, 9), Reflect.set(array, "length", 0), Reflect.deleteProperty(array, 0), array);
}
Array.prototype[1] = "inherited";
console.log(holed[1], [...holed]);

const halfWay = [
  Object.preventExtensions({ a: 1 }),
  Object.seal({ get a() { return 1; } }),
  Object.defineProperty(Object.preventExtensions([1]), "length", { writable: false }),
  Object.freeze(new (class { #a = 1; a = () => this.#a; })()),
];
for (const object of halfWay) console.log(Object.isSealed(object), Object.isFrozen(object));
