// Values flow from one CommonJS module to another, until an export is replaced.
const Vector = require("./vector.js");
const limits = require("./limits.js");

function sumDots(count) {
  let sum = 0;
  for (let i = 0; i < count; i++) sum += limits.clamp(new Vector(i, 1).dot(new Vector(2, i)));
  return sum;
}

console.log(sumDots(50));
require.cache[require.resolve("./limits.js")].exports.clamp = String;
console.log(sumDots(3));
