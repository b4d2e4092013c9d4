// Keys of every type, and iterators that outlive deletions, rebuilds and `clear`.
function show(values: Iterable<unknown>): string {
  let text = "";
  for (const value of values) text += `${value} `;
  return text;
}

const half = 0.5;
const object = {};
const long = "a string that is long enough to be a rope";
const map = new Map<unknown, string>();
map.set(1, "int").set(-0, "zero").set(NaN, "nan").set(half, "half").set(2 ** 40, "big").set(object, "object");
map.set(`${long}!`, "rope").set("1", "text").set(undefined, "undefined").set(null, "null").set(show, "function");
for (const key of [half + half, 0, half / 0 - Infinity, 1 / 2, 2 ** 20 * 2 ** 20, object, {}, `${long}!`, "1", null, show])
  console.log(map.get(key));
console.log(map.size, map.has(undefined), map.delete(NaN), map.delete(NaN), map.size);
for (const key of new Set([-0])) console.log(1 / key);

const set = new Set<number>();
const early = set.values();
for (let i = 0; i < 100; i++) set.add(i);
const midway = set.values();
for (let i = 0; i < 50; i++) midway.next();
for (let i = 0; i < 100; i++) if (i % 20 !== 0) set.delete(i);
for (let i = 0; i < 1000; i++) set.add(-1).delete(-1);
console.log(show(early), "|", show(midway));

const cleared = set.values();
cleared.next();
set.clear();
set.add(7).add(8);
console.log(show(cleared), cleared.next().done);

let visits = 0;
set.forEach((value) => {
  set.delete(value);
  if (++visits < 1000) set.add(value + 2);
});
console.log(visits, set.size);

const odd = new Set([1, 3, 5, 7]);
const small = new Set([3, 2, 1]);
console.log(show(odd.union(small)), "|", show(odd.intersection(small)), "|", show(odd.symmetricDifference(small)));
console.log(show(odd.difference(small)), odd.isSupersetOf(small), small.isSubsetOf(odd), odd.isDisjointFrom(new Set([2])));
for (const [key, group] of Map.groupBy(odd, (value) => value > 3)) console.log(key, show(group));
