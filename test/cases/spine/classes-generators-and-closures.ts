class A {
  x = 1;
  #p = 2;
  constructor(y) {
    this.y = y;
  }
  get p() {
    return this.#p;
  }
  m() {
    return this.x + this.y;
  }
}
class B extends A {
  z = 3;
  m() {
    return super.m() + this.z;
  }
}
const b = new B(5);
console.log(b.m(), b.p, b instanceof A, `a${1.5}`);
function* g() {
  try {
    for (const x of [1, 2, 3]) yield x;
  } finally {
    console.log("fin");
  }
}
for (const v of g()) {
  console.log(v);
  if (v == 2) break;
}
const [p, q = 4, ...r] = [1, undefined, 3, 4];
const { u, ...w } = { u: 1, v: 2, 3: 4 };
for (const k in w) console.log(k, w[k], p, q, r.length, u);
const fs = [];
for (let i = 0; i < 3; i++) fs.push(() => i);
console.log(fs[0](), fs[2](), fs?.[5]?.());
function rec() {
  rec();
}
try {
  rec();
} catch (e) {
  console.log(e.message);
}
