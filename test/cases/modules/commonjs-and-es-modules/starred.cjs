(function (root, factory) {
  if (typeof exports === "object") factory(exports, require);
  else factory((root.starred = {}));
})(this, function (exports, require) {
  exports.viaStar = Object.keys(require("./library.cjs")).length;
});
