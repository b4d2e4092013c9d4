import { LRUCache } from "lru-cache";

const cache = new LRUCache({
  max: 3,
  dispose: (value, key, reason) => console.log(reason, key, value),
  fetchMethod: async (key) => key.toUpperCase(),
});
for (const key of "abcad") cache.set(key, cache.get(key) ?? cache.size);
console.log(await cache.fetch("e"), [...cache.entries()]);
