const __exportStar = (from) => Object.assign(exports, from);
__exportStar(require("./starred.cjs"));
exports.named = "named";
const counter = require("./counter.mjs");
let missing;
try {
  require("not-installed");
} catch (error) {
  missing = error.code;
}
exports.report = [missing, counter.__esModule, counter.default, require.main, module.loaded, module.children.length > 0];
exports.report.push(require("./data.json") === require.cache[require.resolve("./data.json")].exports, __filename.startsWith(__dirname));
return;
