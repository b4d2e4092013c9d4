// Binding, calling and printing functions, and running out of stack through them.
function list(this: unknown, _a?: unknown, _b?: unknown, _c?: unknown): string {
  return `${this}:${[...arguments].join()}`;
}
const once: any = list.bind("self", 1);
const twice: any = once.bind("ignored", 2, 3, 4);
console.log(once(), twice(5, 6, 7, 8), twice.name, once.length, twice.length, "prototype" in once);
for (let count = 0; count < 7; count++) {
  const args = [1, 2, 3, 4, 5, 6].slice(0, count);
  console.log((list as any).call("c", ...args), list.apply("a", args as any), (list.bind("b") as any)(...args));
}
const holey = Object.assign([1], { 2: 3 });
console.log(list.apply("holes", holey as any), list.apply("like", { length: 2, 0: "x" } as any));

class Pair {
  parts: unknown[];
  constructor(...parts: unknown[]) {
    this.parts = [new.target.name, ...parts];
  }
}
console.log(new (Pair.bind(null, 1))(2).parts.join(), new (new Proxy(Pair, {}))(1, 2, 3, 4, 5).parts.join());

const sample = { method(/* kept */) {}, arrow: () => 1 };
for (const each of [sample.method, sample.arrow, Math.max, once, new Proxy(list, {}), Map]) console.log(String(each));

function overflows(wrap: (inner: any) => any, use: (outer: any) => unknown): boolean {
  let value: any = Object.defineProperty(() => 0, "name", { value: 0 });
  for (let i = 0; i < 300000; i++) value = wrap(value);
  try {
    use(value);
    return false;
  } catch (error) {
    return error instanceof RangeError;
  }
}
const proxied = (inner: any): any => new Proxy(inner, {});
console.log(overflows(proxied, (outer) => outer.x), overflows((inner) => new Proxy(list, { apply: () => inner() + 1 }), (outer) => outer()), overflows(proxied, Object.keys));
const endless = { get x(): unknown { return (() => this.x).bind(null)(); } };
console.log(overflows((inner) => inner, () => endless.x));

function Endless(): unknown {
  return new (new.target as any)();
}
function target(): unknown {
  return new.target;
}
try {
  new (Endless as any)();
} catch (error) {
  console.log((error as Error).name, target());
}
