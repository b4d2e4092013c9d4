// One element loop meets a hole, growth, a cut length, a subclass, a proxy and a changed shape, each in mid-loop.
// With an argument, it only makes that many passes over a plain array.

/** Passes a value where the compiler's analysis cannot follow it, so that the loop is built for plain points. */
const hide = (value: unknown): any => Reflect.get(Object.fromEntries([[0, value]]), 0);

class Point {
  x: number;
  y: number;
  constructor(x: number, y: number) {
    this.x = x;
    this.y = y;
  }
}

function sum(points: Point[]): number {
  let total = 0;
  for (let i = 0; i < points.length; i++) {
    const p = points[i];
    total += p.x + p.y;
  }
  return total;
}

function makePoints(): Point[] {
  const points: Point[] = [];
  for (let i = 0; i < 100; i++) points.push(new Point(i, i + 0.5));
  return points;
}

/** The loop makes no call, so the change comes from a getter on its tenth element. */
function sumWith(title: string, change: (points: any) => void): void {
  const points = makePoints();
  Object.defineProperty(hide(points)[10], "x", { get: () => (change(hide(points)), 10) });
  try {
    console.log(title, sum(points));
  } catch (error) {
    console.log(title, (error as Error).name);
  }
}

function surprises(): void {
  sumWith("no change", () => {});
  sumWith("hole", (points) => delete points[50]);
  sumWith("hole over an inherited element", (points) => {
    delete points[50];
    Object.setPrototypeOf(points, { 50: { x: 1e6, y: 0 } });
  });
  sumWith("growth", (points) => points.push(...makePoints(), ...makePoints()));
  sumWith("cut length", (points) => (points.length = 20));
  sumWith("subclass of the array", (points) => Object.setPrototypeOf(points, class extends Array {}.prototype));
  sumWith("subclass of an element", (points) => (points[50] = new (class extends hide(Point) { y = -1e6; })(1, 2)));
  sumWith("proxy as an element", (points) => (points[50] = new Proxy(points[50], { get: () => 1e6 })));
  sumWith("added property", (points) => (points[50].z = 1));
  sumWith("deleted property", (points) => Reflect.deleteProperty(points[50], "y"));
  sumWith("field of another type", (points) => Reflect.set(points[99], "y", "!"));
  const holder = [makePoints()];
  Reflect.set(holder, 0, new Proxy(holder[0], {}));
  console.log("proxy as the array", sum(holder[0]));
  console.log("afterwards", sum(makePoints()));
}

const plain = makePoints();
let total = 0;
const passes = Number(process.argv[2] ?? 1);
for (let pass = 0; pass < passes; pass++) total += sum(plain);
console.log(total);
if (process.argv.length <= 2) surprises();
