const _ = require("lodash");

const people = _.times(6, (id) => ({ id, team: ["red", "blue"][id % 2], score: (id * 7) % 5 }));
console.log(
  _(people)
    .groupBy("team")
    .mapValues((team) => _.sumBy(team, "score"))
    .value(),
);
console.log(_.map(_.orderBy(people, ["score", "id"], ["desc", "asc"]), "id"), _.camelCase("Déjà vu-again"));
const tangle = { when: new Date(0), map: new Map([[1, /x/g]]), bytes: Uint8Array.of(1) };
tangle.self = tangle;
console.log(_.cloneDeep(tangle), _.isEqual(tangle, _.cloneDeep(tangle)), _.merge({ a: [1] }, _.set({}, "a[1].b", 2)));
const later = _.debounce(console.log, 5);
later("dropped");
later("kept", _.curry((a, b, c) => a + b + c)(1)(2, 3));
