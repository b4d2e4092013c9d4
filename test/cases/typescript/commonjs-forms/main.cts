// `import … = require()` and `export =`.
import add = require("./adder.cjs");

console.log(add(1, 2), add.isStrict);
