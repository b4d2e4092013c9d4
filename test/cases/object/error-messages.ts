// Messages name the expression and the value as V8's do.
const a: any = { b: { n: 1 }, list: [0], make: () => ({}), 0: 1 };
const key = "b";
const count: any = 5;
class Point {}
const cases: (() => unknown)[] = [
  () => count(),
  () => a.b.c(),
  () => a.make(1, ")").c(),
  () => a.make()(),
  () => a.list[0](),
  () => a[key].n(),
  () => a["b"].n(...a.list),
  () => a?.b.n(),
  () => (a as { b: any }).b!.n(),
  () => (a.b ?? a).n(),
  () => (new Point() as any).move(),
  () => ("text" as any).shout(),
  () => new a.b.n(),
  () => new a.make(),
  () => {
    for (const item of a.b) return item;
  },
  () => {
    for (const item of a.make()) return item;
  },
  () => [1].map(count),
  () => [1].map(a),
  () => [1].map(key as any),
  () => Reflect.apply(count, null, []),
  () => Reflect.construct(a.make, []),
  () => Function.prototype.apply.call(a),
  () => (Point as any)(),
  () => (class {} as any)(),
  () => a.b.n`${a.list}`,
  () => (({ n }: any) => n)(null),
  () => a instanceof a,
  () => Object.defineProperty(Object.freeze(new Point()), "x", {}),
  () => Object.defineProperty({}, "x", { get: count }),
  () => Object.setPrototypeOf(Object.preventExtensions(new Point()), null),
  () => Object.create(count),
  () => Symbol.keyFor(new RangeError("inner") as any),
  () => Symbol.keyFor([1, 2] as any),
  () => Symbol.keyFor(Object.create(null)),
  () => Symbol.keyFor(new Map() as any),
  () => new Proxy(Object.freeze({ x: 1 }), { get: () => 2 }).x,
  () => Object.keys(new Proxy({}, { ownKeys: () => ["x", "x"] })),
  () => Object.keys(new Proxy(Object.freeze({ x: 1 }), { ownKeys: () => [] })),
  () => "x" in new Proxy(Object.freeze({ x: 1 }), { has: () => false }),
  () => (new Proxy({}, { get: count }) as any).x,
  () => {
    const { proxy, revoke } = Proxy.revocable(a, {});
    revoke();
    return proxy.b;
  },
];
for (const action of cases) {
  try {
    console.log("gave", action());
  } catch (error) {
    console.log(String(error));
  }
}
