// exit: 1
const { test, describe, it, before, after, beforeEach, afterEach, mock } = require("node:test");

// The report has times in it, so this prints the order of events, and the report without them.
const events = [];
const note = (...words) => events.push(words.join(" "));
const write = process.stdout.write.bind(process.stdout);
let report = "";
process.stdout.write = (text) => Boolean((report += text));
process.once("beforeExit", () => {
  process.once("exit", () => {
    const [results] = report.split("ℹ duration_ms");
    write(`${events.join("\n")}\n${results.replace(/ \([\d.]+ms\)/g, "")}`);
  });
});
const pause = () => new Promise((resolve) => setTimeout(resolve, 1));

before(() => note("root before"));
after(() => note("root after"));
test("subtests", (t) => {
  t.plan(3);
  t.after(() => note("after", t.name, t.passed));
  t.test("first", (inner) => pause().then(() => note(inner.fullName)));
  t.test("not awaited", pause);
  t.assert.strictEqual(1, 1);
  t.diagnostic("a remark");
});
describe("suite", () => {
  before(() => note("before"));
  beforeEach((t) => note("beforeEach", t.name));
  afterEach((t) => note("afterEach", t.name));
  after(() => note("after"));
  it("fails later", { todo: "soon" }, () => Promise.reject(new Error("no")));
  it.skip("skipped", () => note("must not run"));
  describe("inner", () => {
    beforeEach(() => note("inner beforeEach"));
    afterEach(() => note("inner afterEach"));
    it("calls back", (t, done) => void setImmediate(done));
  });
  it("throws in a timer", () => new Promise(() => setTimeout(() => null.x)));
});
describe("together", { concurrency: true }, () => {
  for (const name of ["a", "b"]) it(name, () => (note("start", name), pause().then(() => note("end", name))));
});
test("times out", { timeout: 1 }, (t) => new Promise((resolve) => t.signal.addEventListener("abort", resolve)));
test("misses its plan", { plan: 1 }, () => {});
test.expectFailure("expected to fail", (t) => t.assert.ok(false));

const counter = { next: (step) => step + 1 };
test("mocks", (t) => {
  const next = t.mock.method(counter, "next", (step) => step * 10);
  next.mock.mockImplementationOnce(() => "once");
  note(counter.next(1), counter.next(2), next.mock.callCount(), next.mock.calls[1].arguments);
  const Made = mock.fn(class {});
  note(new Made() === Made.mock.calls[0].this);
  const twice = mock.fn(Math.abs, () => 0, { times: 2 });
  note(twice(-1), twice(-1), twice(-1));
});
test("mocks are undone", () => note(counter.next(1)));
note("declared");
