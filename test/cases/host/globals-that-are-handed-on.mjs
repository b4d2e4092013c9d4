// A program that hands the global object on has the small globals, though it never spells them.
const read = (scope, ...pieces) => scope[pieces.join("")];
console.log(typeof read(globalThis, "Text", "Decoder"), read(globalThis, "bt", "oa")("a"));
console.log(["Web", "Socket_"].join("") in globalThis, ["Head", "ers"].join("") in globalThis);
console.log(["setTimeout", "performance", "global", "atob", "process"].map((name) => Object.keys(globalThis).includes(name)));
const detail = {};
console.log(performance.mark("a", { detail }).detail === detail, global === globalThis);
