// A `var` that is written once is folded. Until its statement has run it is undefined.
function weigh(count) {
  let sum = 0;
  for (let i = 0; i < count; i++) {
    switch (i % 4) {
      case FIRST:
        sum += 1;
        break;
      case SECOND:
        sum += WIDTH;
        break;
      default:
        sum += LATE ?? 1000;
    }
  }
  return `${LABEL} ${sum} ${DERIVED} ${TOO_EARLY} ${TWICE} ${MAYBE} ${AFTER_THROW} ${AFTER_GETTER}`;
}

function hoisted() {}
const kindOfHoisted = () => {
  let kinds = "";
  for (let i = 0; i < 2; i++) kinds += typeof hoisted;
  return kinds;
};

console.log(weigh(40), kindOfHoisted());
var TOO_EARLY = WIDTH + 1;
var FIRST = 0,
  SECOND = 1,
  WIDTH = 8;
var DERIVED = WIDTH * 2 + SECOND;
var LABEL = "sum";
var TWICE = 1;
var hoisted = 3;
console.log(weigh(40), kindOfHoisted());

var LATE = 5;
var peeked = {
  get now() {
    return weigh(40);
  },
}.now;
var AFTER_GETTER = -0;
console.log(peeked, weigh(40));

if (process.argv.length > 99) var MAYBE = 7;
try {
  var BEFORE_THROW = 2;
  null.field;
  var AFTER_THROW = 3;
} catch {
  for (let i = 0; i < 2; i++) console.log(BEFORE_THROW, AFTER_THROW);
}
TWICE = 2;
console.log(weigh(40), Object.is(AFTER_GETTER, -0));
