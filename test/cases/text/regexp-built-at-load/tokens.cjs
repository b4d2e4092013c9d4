const { MAX_DIGITS } = require("./limits.cjs");

const sources = {};
exports.tokens = [];
function define(name, source) {
  for (const [part, most] of [["\\d", MAX_DIGITS]]) source = source.split(`${part}+`).join(`${part}{1,${most}}`);
  sources[name] = source;
  exports.tokens.push(new RegExp(source));
}
define("number", "(\\d+)");
define("version", `^v?${sources.number}\\.${sources.number}\\.${sources.number}$`);
