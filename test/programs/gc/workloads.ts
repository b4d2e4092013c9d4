// Ways of using memory, for test/gc.test.js. The first argument picks one, and the second is its size.
import { getHeapStatistics } from "node:v8";

interface Link {
  value: number;
  next: Link | null;
}

let newest: unknown;

function chain(length: number): Link | null {
  let head: Link | null = null;
  for (let value = 0; value < length; value++) head = { value, next: head };
  return head;
}

function lengthOf(head: Link | null): number {
  let length = 0;
  for (let link = head; link !== null; link = link.next) length++;
  return length;
}

function churn(links: number): void {
  for (let made = 0; made < links; made += 100) newest = chain(100);
}

/** Large cells that live long enough to be old, so that a full collection comes soon. */
function forceFullCollections(): void {
  const recent: Uint8Array[] = [];
  for (let i = 0; i < 200; i++) recent[i % 4] = new Uint8Array(4 << 20);
  newest = recent.length;
}

function residentMegabytes(): number {
  return process.memoryUsage().rss >> 20;
}

const workloads: Record<string, (size: number) => void> = {
  retainThenChurn(size) {
    const kept = chain(size);
    console.error("churn");
    churn(size * 2);
    console.log(lengthOf(kept));
  },

  /** Old links, on blocks that were promoted unread, come to hold the only references to young ones. */
  spliceIntoPromoted(size) {
    const kept = chain(size);
    for (let link = kept; link !== null; link = link.next) {
      if (link.value % 16 === 0) link.next = { value: -1, next: link.next };
    }
    churn(size);
    console.log(lengthOf(kept));
  },

  phases(count) {
    let total = 0;
    for (let phase = 0; phase < count; phase++) total += lengthOf(chain(1_000_000));
    console.log(total);
  },

  fragment(size) {
    const kept = chain(size);
    for (let link = kept; link !== null; link = link.next) {
      for (let dropped = 0; dropped < 9 && link.next !== null; dropped++) link.next = link.next.next;
    }
    const before = residentMegabytes();
    forceFullCollections();
    console.log(lengthOf(kept), before, residentMegabytes());
  },

  /** Moves references between old cells, and gives old objects new keys and shapes, while the heap turns over. */
  shuffle(size) {
    const table = Array.from({ length: size }, (_, value): Link => ({ value, next: { value, next: null } }));
    const names: Record<string, number> = {};
    for (let turn = 0; turn < size * 3; turn++) {
      const [first, second] = [table[(turn * 7919) % size], table[(turn * 104729) % size]];
      [first.next, second.next] = [second.next, first.next];
      first.next = { value: first.next!.value, next: null };
      if (turn % 4096 === 0) Object.assign(first, { [`key${turn}`]: (names[`name${turn}`] = turn) });
    }
    console.log(table.reduce((sum, link) => sum + link.next!.value, 0) === (size * (size - 1)) / 2);
  },

  largeGarbage(count) {
    for (let i = 0; i < count; i++) newest = new Float64Array(1 << 16).fill(i).length;
    console.log(newest);
  },

  weakGarbage(count) {
    const table = new WeakMap<object, object>();
    for (let i = 0; i < count; i++) table.set({}, { value: i });
    console.log(table.has(table));
  },

  fillMap(size) {
    const map = new Map<number, Link>();
    for (let i = 0; i < size; i++) map.set(i % 100, { value: i, next: null });
    console.log(map.get(99)!.value);
  },

  /** Each key is reachable only as the value of the one before, and the table is in no such order. */
  ephemeronChain(size) {
    const map = new WeakMap<object, object>();
    const first = {};
    for (let i = 0, key = first; i < size; i++) map.set(key, (key = {}));
    forceFullCollections();
    let length = 0;
    for (let key = map.get(first); key !== undefined; key = map.get(key)) length++;
    console.log(length);
  },

  weakReferences(size) {
    const kept: object[] = [];
    const references: WeakRef<object>[] = [];
    const cleaned: string[] = [];
    const registry = new FinalizationRegistry<string>((held) => cleaned.push(held));
    const owners = new WeakMap<object, object>();
    for (let i = 0; i < size * 3; i++) {
      const target = {};
      const role = ["kept", "dropped", "cancelled"][i % 3];
      owners.set(target, { target });
      references.push(new WeakRef(target));
      registry.register(target, role, target);
      if (role === "kept") kept.push(target);
      if (role === "cancelled") registry.unregister(target);
    }
    const alive = (): number => references.filter((reference) => reference.deref() !== undefined).length;
    forceFullCollections();
    const aliveInSameJob = alive();
    setTimeout(forceFullCollections, 0);
    setTimeout(() => {
      newest = registry;
      const stillOwned = kept.filter((target) => owners.has(target)).length;
      const roles = [...new Set(cleaned)];
      console.log(JSON.stringify({ aliveInSameJob, alive: alive(), stillOwned, cleaned: cleaned.length, roles }));
    }, 1);
  },

  /** Each prototype needs shapes of its own. */
  prototypes(size) {
    const scopes: { id: number }[] = [];
    for (let id = 0; id < size; id++) scopes.push(Object.assign(Object.create({ id }), { own: id }));
    console.log(scopes[size - 1].id);
  },

  /** Megabytes that live long enough to be old, and then die. */
  turnOver(size) {
    const recent: Uint8Array[] = [];
    for (let i = 0; i < 20 * size; i++) recent[i % size] = new Uint8Array(1 << 20);
    console.log(recent.length);
  },

  /** A queue that is no plain array. */
  namedQueue(size) {
    const queue = Object.assign(new (class extends Array<number> {})(), { name: "jobs" });
    for (let i = 0; i < size; i++) queue.push(i);
    let sum = 0;
    while (queue.length > 0) sum += queue.shift()!;
    console.log(sum);
  },

  limit() {
    console.log(getHeapStatistics().heap_size_limit);
  },

  endless(arrayLength) {
    console.log("started");
    const kept: unknown[] = [];
    for (;;) kept.push(arrayLength > 0 ? new Float64Array(arrayLength) : chain(100));
  },
};

workloads[process.argv[2]](Number(process.argv[3]));
