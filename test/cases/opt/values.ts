// The optimizations that keep values out of memory, each with a twin in which it must not apply or its assumption
// breaks. test/opt-values.test.js looks at the IR of these functions, by name.

/** Passes a value where the compiler's analysis cannot follow it. */
const hide = (value: unknown): any => Reflect.get(Object.fromEntries([[0, value]]), 0);

interface Point {
  x: number;
  y: number;
}

const samples = [3, 1, 4, 1, 5, 9, 2, 6];
const spoiled = samples.slice();
hide(spoiled)[5] = hide("9");

// Objects that are carried round a loop

function carried(steps: number[]): Point {
  let at = { x: 0, y: 0 };
  for (const step of steps) if (step > 1) at = { x: at.y + step, y: at.x };
  return at;
}
function carriedAndRemembered(steps: number[]): boolean {
  const start = { x: 0, y: 0 };
  let at = start;
  for (const step of steps) if (step > 100) at = { x: at.y + step, y: at.x };
  return at === start;
}
console.log("carried", carried(samples), carried(hide(spoiled)), carriedAndRemembered(samples));

// Captured variables, and objects that change

function captured(values: number[]): number {
  let total = 0;
  values.forEach((value) => {
    total += value;
  });
  return total;
}
function capturedAndKept(values: number[], readers: (() => number)[]): number {
  let total = 0;
  readers.push(() => total);
  for (const value of values) total += value;
  return total;
}
const readers: (() => number)[] = [];
console.log("captured", captured(samples), captured(hide(spoiled)), capturedAndKept(samples, readers), readers[0]());

// Allocation where the object escapes

function rarelyKept(values: number[], kept: Point[]): void {
  for (const value of values) {
    const point = { x: value, y: value + 1 };
    if (point.x + point.y > 15) kept.push(point);
  }
}
function keptTwice(values: number[], kept: Point[]): void {
  for (const value of values) {
    const point = { x: value, y: 0 };
    if (value > 4) kept.push(point);
    if (value > 5) kept.push(point);
  }
}
const kept: Point[] = [];
rarelyKept(samples, kept);
keptTwice(samples, kept);
console.log("kept", kept.length, new Set(kept).size);

// Patterns and optional numbers

function destructured(pairs: number[][]): number {
  let total = 0;
  for (const [left, right] of pairs) total += left * 2 + right;
  return total;
}
console.log("patterns", destructured([samples, [1, 2]]), destructured([[1, 2], [3]]));

function drained(stack: number[]): number {
  let total = 0;
  for (let i = 0; i < 4; i++) total += stack.pop()!;
  return total;
}
console.log("optionals", drained([1, 2, 3, 4, 5]), drained([1, 2]));

function optionalField(steps: { code: number; operand?: number }[]): number {
  let total = 0;
  for (const { code, operand } of steps) total += code === 1 ? operand! : 1;
  return total;
}
const program = [{ code: 1, operand: 5 }, { code: 0 }, { code: 1 }];
console.log("optional field", optionalField(program.slice(0, 2)), optionalField(program));
Reflect.set(hide(Object.prototype), "operand", 100);
console.log("optional field, inherited", optionalField(program));
delete hide(Object.prototype).operand;

// Characters

function digits(text: string, end: number): number {
  let count = 0;
  for (let i = 0; i < end; i++) {
    const character = text.charAt(i);
    if (character >= "0" && character <= "9") count++;
    else if (character === "") count += 100;
  }
  return count;
}
console.log("characters", digits("a1€23", 6), digits(hide(new String("12")), 3));

// Rows of a table

function cheapest(row: number[], costs: number[]): number[] {
  for (let j = 1; j < costs.length; j++) row[j] = Math.min(row[j - 1] + 1, costs[j] + 2);
  return row;
}
function overwritten(row: number[], other: number[]): number[] {
  for (let j = 1; j < row.length; j++) {
    row[j] = row[j - 1] + 1;
    other[j] = 0;
  }
  return row;
}
const row = samples.slice();
console.log("rows", cheapest([3, 0, 0, 0], [0, 1, 9, 2]), cheapest([0].slice(1), [0]), overwritten(row, row));
console.log("rows, past 2^53", cheapest([9007199254740992, 0], [0, 9007199254740991]).map((value) => value % 10));

function filled(count: number): number[] {
  return new Array<number>(count).fill(0.5);
}
function filledByTest(count: number): number[] {
  return new Array<number>((count > 1) as never).fill(1);
}
function madeByTest(count: number): unknown[] {
  return new Array((count > 1) as never);
}
console.log("a boolean is no length", filledByTest(0), filledByTest(2), madeByTest(0), madeByTest(2));

function pushed(count: number): number[] {
  const values: number[] = [];
  for (let i = 0; i < count; i++) values.push(i);
  return values;
}
function pushedAndPopped(count: number): number[] {
  const values: number[] = [];
  for (let i = 0; i < count; i++) {
    values.push(i);
    values.pop();
  }
  return values;
}
console.log("arrays", filled(2), filled(0), filled(hide("2")), pushed(3), pushed(-1), pushedAndPopped(3));
try {
  filled(-1);
} catch (error) {
  console.log(String(error));
}

function assigned(count: number): number[] {
  const values: number[] = [];
  for (let i = 0; i < count; i++) values[i] = i;
  return values;
}
function assignedWithGaps(count: number, step: number): number[] {
  const values: number[] = [];
  for (let i = 1; i < count; i++) values[i * step] = i;
  return values;
}
console.log("assigned", assigned(3), assignedWithGaps(3, 2), assignedWithGaps(3, 50000), assignedWithGaps(2, -1));

// Variables that live in memory

let ticks = 0;
let elapsed = 0;
function ticked(count: number): number {
  for (let i = 0; i < count; i++) elapsed += i;
  return elapsed;
}
function tickedAroundCall(count: number, action: () => void): number {
  for (let i = 0; i < count; i++) {
    ticks++;
    action();
  }
  return ticks;
}
console.log("variables", ticked(10), tickedAroundCall(3, hide(() => (ticks *= 2))));

class Gauge {
  #level = 0;
  get level(): number {
    return this.#level;
  }
  set level(level: number) {
    this.#level = Math.min(level, 10);
  }
}
function raised(gauge: Gauge, count: number): number {
  for (let i = 0; i < count; i++) gauge.level += 3;
  return gauge.level;
}
console.log("setter", raised(new Gauge(), 2), raised(new Gauge(), 5));
Object.defineProperty(hide(Gauge.prototype), "level", { set(level) { ticks = level; } });
console.log("setter, replaced", raised(new Gauge(), 2), ticks);

function doubled(items: number[] | Float32Array | Uint8Array): number {
  for (let i = 0; i < items.length; i++) items[i] *= 2;
  return items[1];
}
const containers = [doubled([1, 200]), doubled(new Float32Array([1, 0.25])), doubled(new Uint8Array([1, 200]))];
const views = [new Uint8Array(2)];
hide(views)[0] = new Int16Array([1, 20000]);
console.log("kinds", containers, doubled(views[0]));

// Functions that keep a frame

function* sums(values: number[]): Generator<number, string, number | undefined> {
  let at = { x: 0, y: 0 };
  try {
    for (let i = 0; i < values.length; i++) {
      at = { x: at.x + values[i], y: at.y + 0.5 };
      if (yield at.x) break;
    }
  } catch (error) {
    return `caught ${error} at ${at.y}`;
  } finally {
    ticks = at.y;
  }
  return `ended at ${at.y}`;
}
function* squares(count: number): Generator<number> {
  for (let i = 0; i < count; i++) yield i * i;
}
const [thrown, stopped] = [sums(samples), sums(samples)];
console.log("generators", [...squares(4)], [...squares(hide("2"))], [...sums(samples)], [...sums(hide(spoiled))]);
console.log("thrown into", thrown.next(), thrown.next(), thrown.throw("this"), ticks);
console.log("stopped", stopped.next(), stopped.return("early"), ticks);

// Recursion and dispatch

function leaves(depth: number, weights: number[]): number {
  if (depth < 1) return 1;
  let total = 0;
  for (const weight of weights) total += weight * leaves(depth - 1, weights);
  return total;
}
let conversions = 0;
function leavesOfAnything(depth: any, count: number): number {
  if (count < depth) return 1;
  let total = 0;
  for (let i = 0; i < 2; i++) total += leavesOfAnything(depth, count - 1);
  return total;
}
const counting = { valueOf: () => (conversions++, 1) };
console.log("base cases", leaves(3, [1, 2]), leavesOfAnything(counting, 3), leavesOfAnything("1", 2), conversions);

class Square {
  side = 2;
  area(): number {
    return this.side * this.side;
  }
  scaled(by: number): number {
    return this.side * by;
  }
  get label(): number {
    return 4;
  }
}
class Circle {
  radius = 1;
  area(): number {
    return 3 * this.radius;
  }
  scaled(by: number): number {
    hide(this).area = () => by;
    return by;
  }
}
function areas(figures: (Square | Circle)[], square: Square): number {
  let total = 0;
  for (const figure of figures) total += figure.area() + figure.area() + square.label;
  return total;
}
function areasAroundChange(figures: (Square | Circle)[]): number {
  let total = 0;
  for (const figure of figures) total += figure.scaled(100) + figure.area();
  return total;
}
console.log("dispatch", areas([new Square(), new Circle()], new Square()));
console.log("dispatch, changed", areasAroundChange([new Square(), new Circle()]));
Object.defineProperty(hide(Square.prototype), "label", { get: () => 40 });
console.log("getter, replaced", areas([new Square()], new Square()));

function billed(orders: any[], skipped: number): number {
  let total = 0;
  for (const order of orders) if (order.id !== skipped) total += order.price * order.count;
  return total;
}
function billedAroundCall(orders: any[], change: (order: any) => void): number {
  let total = 0;
  for (const order of orders) {
    total += order.price;
    change(order);
    total += order.count;
  }
  return total;
}
const parsed = () => JSON.parse('[{"id":1,"price":2.5,"count":2},{"count":3,"id":2,"price":4},{"id":"2","price":1,"count":1}]');
const oddOrders = [...parsed(), { id: 4 / 2, price: 7, count: 7 }, { id: -0, price: 1, count: 9 }, 5, "text"];
console.log("parsed", billed(parsed(), 2), billed(hide(oddOrders.slice(0, 5)), 0), billed(hide(oddOrders), 1));
console.log("parsed, reshaped", billedAroundCall(parsed(), hide((order: any) => delete order.price)));

function advanced(count: number, first: { px: number; py: number; step: number }): number {
  let point = first;
  for (let i = 0; i < count; i++) point = { ...point, px: point.px + point.step, py: i };
  return point.px + point.py;
}
function advancedFrom(count: number): number {
  let point = { qx: 0, qy: 0, step: 2 };
  for (let i = 0; i < count; i++) point = { ...point, qx: point.qx + point.step, qy: i };
  return point.qx + point.qy;
}
function storedAfterShown(count: number, shown: object[]): number {
  let total = 0;
  for (let i = 0; i < count; i++) {
    const cell = { held: i };
    if (i % 2) shown.push(cell);
    cell.held = -1;
    total += cell.held;
  }
  return total;
}
const origin = { px: 0, py: 0, step: 1 };
const withGetter = { px: 1, py: 1, get step() { return 0.5; } };
const shown: object[] = [];
console.log("spread", advanced(4, origin), origin, advanced(4, hide(withGetter)), advancedFrom(5));
console.log("spread, odd", advanced(3, hide(Object.freeze({ px: "a", py: 0, step: 1 }))), storedAfterShown(4, shown), shown);
