// Most keys die in the nursery. The others keep their values, through chains and through tables that are young too.
const values = new WeakMap<object, { id: number; key: object }>();
const links = new WeakMap<object, object>();
const kept: object[] = [];
const chains: object[] = [];
const nested: [outer: object, inner: object][] = [];

for (let id = 0; id < 300_000; id++) {
  const key = {};
  values.set(key, { id, key });
  if (id % 1000 !== 0) continue;
  kept.push(key);

  // Lengths on both sides of the number of rounds that a minor collection takes.
  let link = {};
  chains.push(link);
  for (let left = (id / 1000) % 12; left > 0; left--) links.set(link, (link = { left }));

  const [outer, inner] = [{}, {}];
  links.set(outer, new WeakMap([[inner, { id }]]));
  nested.push([outer, inner]);
}

function lengthOf(link: object | undefined): number {
  return link ? 1 + lengthOf(links.get(link)) : 0;
}

const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b);
console.log(sum(kept.map((key) => (values.get(key)!.key === key ? values.get(key)!.id : NaN))));
console.log(sum(chains.map(lengthOf)));
console.log(sum(nested.map(([outer, inner]) => (links.get(outer) as WeakMap<object, { id: number }>).get(inner)!.id)));
