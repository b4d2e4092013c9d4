// An enum as tsc writes it is folded to constants, until the program changes it.
var Kind;
(function (Kind) {
  Kind[(Kind["End"] = -1)] = "End";
  Kind[(Kind["Word"] = 0)] = "Word";
  Kind[(Kind["Number"] = 1)] = "Number";
  Kind[(Kind["Space"] = 2)] = "Space";
  Kind[(Kind["Other"] = 3)] = "Other";
})(Kind || (Kind = {}));

function score(kinds, midway) {
  let sum = 0;
  for (let i = 0; i < kinds.length; i++) {
    if (i === 3) midway();
    switch (kinds[i]) {
      case Kind.End:
        sum += 1;
        break;
      case Kind.Word:
        sum += 10;
        break;
      case Kind.Number:
        sum += 100;
        break;
      case Kind.Space:
        sum += 1000;
        break;
      case Kind.Other:
        sum += 10000;
    }
  }
  return sum;
}

const hidden = Reflect.get(new Map([[0, Kind]]), "get").call(new Map([[0, Kind]]), 0);
const changes = [
  () => {},
  () => (hidden.Word = 2),
  () => (hidden.Word = 0),
  () => delete hidden.Number,
  () => Object.setPrototypeOf(hidden, { Number: 1 }),
  () => (Object.getPrototypeOf(hidden).Number = 3),
  () => Object.defineProperty(hidden, "End", { get: () => 0 }),
  () => (Kind = Object.assign(Object.create(null), { End: 3, Word: 2, Number: 1, Space: 0, Other: -1 })),
];
for (const change of changes) console.log(score([-1, 0, 1, 2, 3, 0, 1, 2, -1], change));
