const qs = require("qs");

console.dir(qs.parse("a[b][c]=1&list[]=x&list[]=%C3%A9&d.e=2&toString=3", { allowDots: true }), { depth: 4 });
console.log(qs.stringify({ a: [1, { b: "c d" }], when: new Date(0), none: null }, { arrayFormat: "brackets" }));
