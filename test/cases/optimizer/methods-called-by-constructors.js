// An instance takes its typed shape before its constructor calls a method, and may yet be given anything.
class Counter {
  count = 0;
  share = 0.5;
  constructor(steps, change) {
    this.step(steps);
    change?.(this);
    this.step(steps);
  }
  step(steps) {
    for (let i = 0; i < steps; i++) {
      this.count += 1;
      this.share *= 1.5;
    }
  }
}

class Named extends Counter {
  name = "named";
  // oxlint-disable-next-line no-this-before-super
  constructor(steps, isEarly) {
    if (isEarly) this.step(1);
    super(steps);
    this.step(steps);
    this.late = this.count;
  }
}

const CHANGES = [
  undefined,
  (counter) => (counter.count = "text"),
  (counter) => (counter.count = 0.25),
  (counter) => (counter.share = null),
  (counter) => (counter.extra = 1),
  (counter) => delete counter.count,
  (counter) => Object.setPrototypeOf(counter, { step() {} }),
];
for (const change of CHANGES) {
  let counter;
  for (let i = 0; i < 300; i++) counter = Reflect.construct(Counter, [3, i < 200 ? undefined : change]);
  console.log({ ...counter }, { ...new Counter(2, change) });
}
for (let i = 0; i < 3; i++) console.log(new Named(i, false));
try {
  console.log(new Named(1, true));
} catch (error) {
  console.log(error.message);
}
