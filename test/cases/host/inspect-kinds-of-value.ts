// console.log names and opens every kind of value as Node does.
Error.stackTraceLimit = 0;
const log = console.log;
class Point {
  x = 1.5;
}
class Registry extends Map<number, number> {}
class Tagged {
  get [Symbol.toStringTag]() {
    return "tag";
  }
}
class ParseError extends Error {}
class Failure extends Error {}

log(-0, 5n, Symbol("s"), null, undefined, ["it's", `'"`, "'\"`", "\t\x01\\\ud800😀"]);
log({ [Symbol("a")]: 1, $a: 1, "a-b": 2, ["__proto__"]: 3, 7: 4, "": 5 });
log({ get a() { return 1; }, set b(_: number) {}, get c() { return 1; }, set c(_) {} });
log(new Point(), new Tagged(), Object.create(null), Object.create(Object.create(null)), Math, Map.prototype);
log(Point, Registry, class {}, () => {}, async function* items() {}, Object.assign(function f() {}, { a: 1 }));
log(Object(1), Object.assign(Object("ab"), { x: 1 }), Object(Symbol("s")), Object(2n), Object(true));
const holes = [1];
holes[4] = 2;
holes.length = 7;
const sparse = Object.assign([] as number[], { 4000000: 1, extra: true });
log(holes, sparse, Object.setPrototypeOf([1], null), new (class List extends Array {})(2));
log(new Registry([[1, 2]]), new Set([{}, []]), new Map(), new Map([[1, 2]]).entries(), new Set([1]).values(), [1].keys());
log(new Uint8Array(3), new Float64Array([-0, 0.5]), new BigInt64Array(0), new DataView(new ArrayBuffer(2)));
log(new Date(0), new Date(NaN), Object.assign(new Date(0), { a: 1 }), (function* () {})());
const rejected = Promise.reject(3);
rejected.catch(() => {});
log(Promise.resolve([1]), new Promise(() => {}), rejected);
const revocable = Proxy.revocable({}, {});
revocable.revoke();
log(new Proxy({ a: 1 }, {}), [[[new Proxy({}, {})]]], revocable.proxy);
log(new ParseError("x"), new Failure("y"), [new Error("a\nb", { cause: 1 })]);
log(new AggregateError([new RangeError("inner")], "outer"), Object.assign(new Error("q"), { code: "E_Q" }));
const cause = Object.assign(new Error("low"), { stack: "Error: low\n    at a\n    at b\n    at c\n    at d\n    at e" });
log(Object.assign(new Error("high", { cause }), { stack: "Error: high\n    at z\n    at b\n    at c\n    at d\n    at e" }));

const loop: any = { list: [] };
loop.list.push(loop, loop.list);
log(loop);
const custom = Symbol.for("nodejs.util.inspect.custom");
log({ a: { [custom]: (depth: number) => `depth\n${depth}` }, b: { [custom]: () => ({ other: 1 }) } });
log(/a\/b/gi, Object.assign(/x/, { a: 1 }), new WeakSet(), (function (_first: number) { return arguments; })(1));
