// Subclasses as tsc writes them for ES5, whose bases come to return other objects, or to be null.
const hide = (value) => Reflect.get({ value }, "value");

function extend(derived, base) {
  derived.prototype = Object.create(base.prototype);
}

var replacement;
function Point(x) {
  this.x = x;
  if (replacement) return replacement;
}

var unlink;
var Weighted = (function (_super) {
  extend(Weighted, _super);
  unlink = function () {
    _super = hide(null);
  };
  function Weighted() {
    var _this = (_super !== null && _super.apply(this, arguments)) || this;
    _this.weight = 0.5;
    return _this;
  }
  return Weighted;
})(Point);

function total(change) {
  var sum = 0;
  for (var i = 0; i < 200; i++) {
    if (i === 100) change();
    var point = i === 199 ? new Weighted() : new Weighted(i);
    sum += (point.x || 0) * point.weight + Object.keys(point).length;
  }
  return sum;
}

console.log(total(function () {}));
console.log(total(() => Object.defineProperty(hide(Weighted).prototype, "weight", { value: 3, configurable: true })));
console.log(total(() => delete hide(Weighted).prototype.weight));
console.log(total(() => (replacement = hide({ other: 1, x: 2 }))));
console.log(total(() => (replacement = hide(7))));
console.log(total(unlink));

function Flagged(id) {
  this.id = id;
}
function forget(count) {
  var sum = 0;
  for (var i = 0; i < count; i++) {
    var flagged = new Flagged(i);
    if (i % 50 === 0) delete flagged.id;
    sum += flagged.id === undefined ? 1000 : flagged.id;
  }
  return sum;
}
console.log(forget(200), forget(300));
