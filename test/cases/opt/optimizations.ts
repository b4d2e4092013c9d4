// For each optimization, a function where it applies, and a twin where it must not or where its assumption
// breaks. test/opt.test.js looks at the IR and the exits of these functions, by name.

/** Passes a value where the compiler's analysis cannot follow it. */
const hide = (value: unknown): any => Reflect.get(Object.fromEntries([[0, value]]), 0);

class Vector {
  x: number;
  y: number;
  constructor(x: number, y: number) {
    this.x = x;
    this.y = y;
  }
  dot(other: Vector): number {
    return this.x * other.x + this.y * other.y;
  }
}

function range(count: number): number[] {
  const values: number[] = [];
  for (let i = 0; i < count; i++) values.push(i);
  return values;
}

// Inlining

function double(value: number): number {
  return value * 2;
}
function guarded(value: number): number {
  try {
    return double(value);
  } catch {
    return 0;
  }
}
function callsSmallFunction(count: number): number {
  let total = 0;
  for (let i = 0; i < count; i++) total += double(i);
  return total;
}
function callsFunctionWithTry(count: number): number {
  let total = 0;
  for (let i = 0; i < count; i++) total += guarded(i);
  return total;
}
console.log("try", callsSmallFunction(10), callsFunctionWithTry(10));

function inlinedMethod(vector: Vector, count: number): number {
  let total = 0;
  for (let i = 0; i < count; i++) total += vector.dot(vector);
  return total;
}
console.log("method", inlinedMethod(new Vector(1.5, 2), 10));
hide(Vector.prototype).dot = () => 7;
console.log("method, patched", inlinedMethod(new Vector(1.5, 2), 10));

function inlinedClosure(count: number, step: number): number {
  let total = 0;
  for (let i = 0; i < count; i++) {
    const shifted = (value: number): number => value + step;
    total += shifted(i);
  }
  return total;
}
function escapingClosure(count: number): (() => number)[] {
  const readers: (() => number)[] = [];
  for (let i = 0; i < count; i++) readers.push(() => i);
  return readers;
}
console.log("closure", inlinedClosure(10, 2), escapingClosure(3).map((read) => read()));

function inlinedCallbacks(values: number[]): number {
  let visited = 0;
  values.forEach((value) => (visited += value));
  return values.map((value) => value + 1).filter((value) => value % 2 === 0).reduce((sum, value) => sum + value, visited);
}
console.log("callbacks", inlinedCallbacks(range(10)));
const ownMap = range(10);
hide(ownMap).map = () => [100];
console.log("callbacks, own map", inlinedCallbacks(ownMap));

// The type context

function twoReads(vector: Vector): number {
  return vector.x + vector.y;
}
function readsAroundCall(vector: Vector, action: (vector: Vector) => void): number {
  const { x } = vector;
  action(vector);
  return x + vector.y;
}
console.log("context", twoReads(new Vector(1, 2)), readsAroundCall(new Vector(1, 2), hide(() => {})));
console.log("context, reshaped", readsAroundCall(new Vector(1, 2), hide((vector: any) => delete vector.y)));

// Hoisting

function hoisted(vector: Vector, count: number): number {
  let total = 0;
  for (let i = 0; i < count; i++) total += vector.x;
  return total;
}
function aliased(source: Vector, target: Vector, count: number): number {
  for (let i = 0; i < count; i++) target.x += source.x;
  return target.x;
}
const shared = new Vector(1, 2);
console.log("hoisting", hoisted(shared, 10), aliased(shared, shared, 10));

// Ranges

function inBounds(bytes: Uint8Array): number {
  let bits = 0;
  for (let i = 0; i < bytes.length; i++) bits = (bits * 31 + bytes[i]) | 0;
  return bits;
}
function onePastTheEnd(bytes: Uint8Array): number {
  let total = 0;
  for (let i = 0; i <= bytes.length; i++) total += bytes[i];
  return total;
}
function outgrowsIntegers(count: number): number {
  let power = 1;
  for (let i = 0; i < count; i++) power = power * 3 + 1;
  return power;
}
const bytes = new Uint8Array([200, 100, 50, 25, 255, 1, 2]);
console.log("ranges", inBounds(bytes), onePastTheEnd(bytes), outgrowsIntegers(50));

// Scalar replacement

function temporaries(count: number, step: number): number {
  let total = 0;
  for (let i = 0; i < count; i++) {
    const vector = new Vector(i, 0.5);
    const [low, high] = [vector.x, vector.y];
    total += step;
    total += low + high + vector.x;
  }
  return total;
}
let kept: Vector | undefined;
function escapes(count: number): void {
  for (let i = 0; i < count; i++) kept = new Vector(i, 0.5);
}
escapes(4);
console.log("temporaries", temporaries(10, 1), temporaries(3, hide("s")), kept);

// Barriers

interface Link {
  next: Link | null;
  label: unknown;
}
function storesNoPointer(links: Link[]): void {
  for (let i = 0; i < links.length; i++) links[i].label = i;
}
function storesPointer(links: Link[]): void {
  for (let i = 0; i < links.length; i++) links[i].next = { next: null, label: "young" };
}
const links: Link[] = [{ next: null, label: "old" }, { next: null, label: "old" }];
storesNoPointer(links);
storesPointer(links);
console.log("barriers", links);

// Construction

class Early {
  constructor(value: number, seen: string[]) {
    (this as any).first = value;
    seen.push(JSON.stringify(this));
    (this as any).second = value;
  }
}
function constructsEarly(count: number): string[] {
  const seen: string[] = [];
  for (let i = 0; i < count; i++) seen.push(JSON.stringify(new Early(i, seen)));
  return seen;
}
console.log("construction", constructsEarly(2));

// Dispatch

class Square {
  side = 3;
  area(): number {
    return this.side * this.side;
  }
}
class Box {
  width = 2;
  height = 5;
  area(): number {
    return this.width * this.height;
  }
}
function dispatched(figures: (Square | Box)[]): number {
  let total = 0;
  for (const figure of figures) total += figure.area();
  return total;
}
const figures = [new Square(), new Box(), new Square()];
console.log("dispatch", dispatched(figures));
hide(figures)[1] = { area: () => 0.25 };
console.log("dispatch, a third shape", dispatched(figures));

// Direct calls

function sumOf(values: number[], from: number): number {
  let total = 0;
  for (let i = from; i < values.length; i++) total += values[i];
  return total;
}
function callsDirectly(values: number[]): number {
  let total = 0;
  for (let from = 0; from < 3; from++) total += sumOf(values, from);
  return total;
}
const withText = range(5);
hide(withText)[4] = "!";
console.log("direct", callsDirectly(range(5)), callsDirectly(withText));

// Reads past the end

function pastTheEnd(values: number[]): number {
  let total = 0;
  for (let i = 0; i < 8; i++) total += values[i] ?? 100;
  return total;
}
function pastTheEndInherited(values: number[]): number {
  let total = 0;
  for (let i = 0; i < 8; i++) total += values[i] ?? 100;
  return total;
}
console.log("past the end", pastTheEnd(range(5)));
hide(Array.prototype)[6] = -1000;
console.log("past the end, inherited", pastTheEndInherited(range(5)));
