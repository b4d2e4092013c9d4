// Getters and setters that fast code calls directly are replaced, removed and shadowed in the middle of its loop.
const hide = (value) => Reflect.get({ value }, "value");

function makeGauge(level) {
  return {
    get level() {
      return level;
    },
    set level(next) {
      level = next & 15;
    },
  };
}

function drive(gauges, change) {
  let sum = 0;
  for (let i = 0; i < 300; i++) {
    if (i === 150) change(hide(gauges[1]));
    const gauge = gauges[i % gauges.length];
    gauge.level = i;
    sum += gauge.level;
  }
  return sum;
}

const redefine = (descriptor) => (gauge) => Object.defineProperty(gauge, "level", descriptor);
const changes = {
  nothing() {},
  "another getter": redefine({ get: () => 0.5 }),
  "another setter": redefine({ set() {} }),
  "no getter": redefine({ get: undefined }),
  "no setter": redefine({ set: undefined }),
  "a getter that throws": redefine({ get: () => hide(null).level }),
  "a built-in getter": redefine({ get: Number }),
  "a bound getter": redefine({ get: Math.max.bind(null, 7) }),
  data: redefine({ value: 3, writable: true }),
  deleted: (gauge) => delete gauge.level,
  inherited(gauge) {
    delete gauge.level;
    Object.setPrototypeOf(gauge, makeGauge(0));
  },
  "behind a proxy"(gauge) {
    delete gauge.level;
    Object.setPrototypeOf(gauge, new Proxy(makeGauge(0), { get: () => 9 }));
  },
  "more keys": (gauge) => Object.assign(gauge, { a: 1, b: 2, c: 3 }),
  "a table": (gauge) => (gauge[5] = 1),
  "a prototype": (gauge) => Object.create(gauge),
  frozen: Object.freeze,
};

for (const [name, change] of Object.entries(changes)) {
  try {
    console.log(name, drive([makeGauge(1), makeGauge(2)], change));
  } catch (error) {
    console.log(name, error.name);
  }
}
