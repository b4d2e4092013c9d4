// Arrays with a named property, or of a subclass, move their elements in one step unless a program could tell.
class Queue extends Array {}
class Inheriting extends Array {}
Inheriting.prototype[1] = "inherited";
const named = Object.assign([1, 2, 3], { name: "jobs" });
const fixed = Object.defineProperty([1, 2], "length", { writable: false });
const holed = Inheriting.of(1, 2, 3);
delete holed[1];
for (const queue of [named, Queue.of(1.5, "b", 3), holed, fixed, Object.preventExtensions([1, 2])]) {
  try {
    console.log(queue.shift(), queue.unshift("x", {}), queue.splice(1, 1, 7, 8), queue);
  } catch (error) {
    console.log(error.name, queue);
  }
}
