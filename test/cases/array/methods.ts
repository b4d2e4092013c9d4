// Array's methods where their fast paths end: holes, subclasses, patches, and callbacks that change the array.
function show(label: string, array: unknown[]): void {
  const items = Array.from(array, (value, i) => (i in array ? (Object.is(value, -0) ? "-0" : String(value)) : "_"));
  console.log(label, array.constructor.name, `[${items.join(" ")}]`);
}

const holey = [1, 2, 3, 4];
delete holey[1];
holey.length = 5;
show("map", holey.map((x) => x / 2));
show("concat", [0.5].concat(holey, 7, [-0]));
show("toReversed", holey.toReversed());
show("flat", [holey, [[5, [6]]]].flat(2));
console.log(holey.indexOf(undefined!), holey.includes(undefined!), [NaN].includes(NaN), [NaN].indexOf(NaN), [0].indexOf(-0));
console.log([1.5, "ab", 2n].indexOf("a" + "b".repeat(1)), [1n, 2n].includes(1n + 1n));

const grid: unknown[] = Array(3);
show("fill part", grid.fill(1, 1));
show("fill int", grid.fill(2));
show("fill -0", grid.fill(-0, 2));
show("fill text", grid.fill("x", -2));
grid.fill(0.5).push({});
show("fill then push", grid);

const growing = [1, 2, 3];
show("shrunk under map", growing.map((x) => (growing.pop(), x)));
show("shrunk by an argument", growing.slice(0, { valueOf: () => ((growing.length = 0), 1) } as any));

const cycle: unknown[] = [1, [2, -30], null, "€"];
cycle.push(cycle);
console.log(cycle.join("|"), [-(2 ** 53), 0, undefined, "é"].join("→"), Array(4).join("ab"));

const backwards: number[] = [];
for (let i = 50000; i >= 0; i--) backwards[i] = i;
backwards.shift();
console.log(backwards.length, backwards.indexOf(77), backwards.at(-1));

const doubling: number[] = [];
for (let i = 1; i < 2 ** 32; i *= 2) doubling[i] = i;
console.log(doubling.length, Object.keys(doubling).length);
doubling.length = 100000;
console.log(doubling.fill(1, 10).lastIndexOf(8), 9 in doubling, doubling.push(2));

class Stack extends Array<number> {}
show("subclass", Stack.from([1, 2, 3]).filter((x) => x > 1));
show("subclass splice", Stack.of(1, 2, 3).splice(1, 1));
Object.defineProperty(Array, Symbol.species, { get: () => Stack });
show("patched species", [1, 2].slice(1));

(Array.prototype as any)[1] = "inherited";
console.log(holey.join(), holey.indexOf("inherited" as any), holey.shift(), Object.hasOwn(holey, 0));
