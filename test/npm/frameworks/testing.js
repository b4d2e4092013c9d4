import { PassThrough } from "node:stream";
import { section } from "./section.js";

await section("chai", async () => {
  const { expect } = await import("chai");
  expect({ list: [1, { two: 2 }] })
    .to.have.nested.property("list[1].two")
    .that.is.within(1, 3);
  for (const check of [
    () => expect(new Map([[1, [2]]])).to.deep.equal(new Map()),
    () => expect([1]).to.have.lenght(1),
  ]) {
    try {
      check();
    } catch (error) {
      console.log(error.message);
    }
  }
});

await section("sinon", async () => {
  const { default: sinon } = await import("sinon");
  const clock = sinon.useFakeTimers({
    now: 1000,
    toFake: ["Date", "setInterval", "clearInterval", "hrtime", "performance"],
  });
  const store = { load: (key) => key };
  const load = sinon.stub(store, "load").callThrough();
  load.withArgs(2).returns("two");
  let count = 0;
  setInterval(() => store.load(++count), 500);
  await clock.tickAsync(1600);
  console.log(load.returnValues, Date.now(), performance.now(), process.hrtime());
  sinon.restore();
});

await section("@inquirer/prompts", async () => {
  const { input, select } = await import("@inquirer/prompts");
  const answer = async (prompt, config, keys) => {
    const streams = { input: new PassThrough(), output: new PassThrough() };
    const answered = prompt(config, streams);
    await new Promise((resolve) =>
      streams.output.on("data", (text) => `${text}`.includes(config.message) && resolve()),
    );
    for (const key of keys) {
      await new Promise(setImmediate);
      streams.input.write(key);
    }
    return answered;
  };
  console.log(await answer(input, { message: "Name?" }, ["Adx", "\x7f", "a", "\r"]));
  console.log(await answer(select, { message: "Dish?", choices: ["cod", "peas", "tea"] }, ["\x1b[B", "\x1b[B", "\r"]));
});

await section("@opentelemetry/api and @opentelemetry/sdk-trace-node", async () => {
  const { trace } = await import("@opentelemetry/api");
  const { InMemorySpanExporter, NodeTracerProvider, SimpleSpanProcessor } =
    await import("@opentelemetry/sdk-trace-node");
  const exporter = new InMemorySpanExporter();
  const provider = new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] });
  provider.register();
  const traced = (name, work) =>
    trace.getTracer("demo").startActiveSpan(name, (span) => work().finally(() => span.end()));
  await traced("order", async () => {
    await new Promise((resolve) => setTimeout(resolve, 1));
    await traced("pay", () => traced("card", async () => {}));
  });
  await provider.forceFlush();
  const spans = exporter.getFinishedSpans();
  const parentOf = (span) => spans.find((each) => each.spanContext().spanId === span.parentSpanContext?.spanId);
  console.log(spans.map((span) => [span.name, parentOf(span)?.name]));
});

await section("cls-hooked", async () => {
  const session = (await import("cls-hooked")).default.createNamespace("session");
  const visit = (user) =>
    session.runPromise(async () => {
      session.set("user", user);
      await new Promise((resolve) => setImmediate(resolve));
      return new Promise((resolve) => setTimeout(() => resolve(session.get("user")), 1));
    });
  console.log(await Promise.all([visit("ann"), visit("bob")]));
});

await section("bluebird", async () => {
  const { default: Bluebird } = await import("bluebird");
  const { add } = Bluebird.promisifyAll({ add: (a, b, done) => done(null, a + b) }, { suffix: "Later" });
  const sums = await Bluebird.map([1, 2, 3], (n) => Bluebird.promisify(add)(n, 10), { concurrency: 2 });
  console.log(sums, await new Bluebird(() => {}).timeout(1).catch(Bluebird.TimeoutError, ({ message }) => message));
});

await section("@faker-js/faker", async () => {
  const { faker } = await import("@faker-js/faker/locale/en");
  faker.seed(7);
  console.log(faker.person.fullName(), faker.finance.iban(), faker.date.past({ refDate: 0 }), faker.string.uuid());
});

await section("tape", async () => {
  const { default: tape } = await import("tape");
  tape("arithmetic", async (t) => {
    t.deepEqual(
      [1, 2].map((n) => n * 2),
      [2, 4],
      "doubles",
    );
    t.throws(() => BigInt(0.5), RangeError);
    t.test("later", (inner) => void setTimeout(() => inner.end(), 1));
  });
});
