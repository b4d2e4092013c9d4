// A program that only evaluates text keeps few exports of its ES modules, but `require` through the loader needs them.
require("node:module").prototype.toString();
console.log(new Function(`return ${process.argv.length}`)(), require("./named.mjs").answer);
