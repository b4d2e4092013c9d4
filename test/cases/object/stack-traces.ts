// `stack` is formatted on first read, and the hooks of V8 shape it.
function frames(holder: { stack?: string }, count: number): string {
  const lines = holder.stack!.split("\n").slice(0, count + 1);
  return lines.map((line) => line.trim().replace(/\(.*\//, "(")).join(" | ");
}
function inner(): Error {
  return new TypeError("made", { cause: 1 });
}
function outer(): Error {
  return inner();
}
console.log(frames(outer(), 2), Reflect.ownKeys(outer()).join());

class Failure extends Error {
  constructor() {
    super("failed");
    this.name = "Failure";
  }
}
function fail(): Error {
  return new Failure();
}
console.log(frames(fail(), 1));

function mark(target: object): object {
  Error.captureStackTrace(target, mark);
  return target;
}
function marker(): object {
  return mark({ name: "Plain", message: "object" });
}
console.log(frames(marker(), 1), frames(Object.create(marker()), 0), Object.keys(marker()).join());

const assigned = outer();
assigned.stack = "replaced";
console.log(assigned.stack, typeof Object.getOwnPropertyDescriptor(assigned, "stack")!.get);

for (const limit of [1, 0, -1, NaN, "none"]) {
  Error.stackTraceLimit = limit as number;
  console.log(limit, outer().stack?.split("\n").length);
}

Error.stackTraceLimit = 2;
const usual = Error.prepareStackTrace;
Error.prepareStackTrace = (error, sites) =>
  [error.message, ...sites.map((site) => `${site.getFunctionName()}:${site.getLineNumber()}:${site.getColumnNumber()}`)].join();
console.log(outer().stack);
Error.prepareStackTrace = usual;
console.log(frames(outer(), 1));
