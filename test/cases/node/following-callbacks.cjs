// Async hooks, promise hooks, domains, and what the built-in modules publish or time.
const { AsyncResource, createHook, executionAsyncId, executionAsyncResource, triggerAsyncId } = require("node:async_hooks");
const channels = require("node:diagnostics_channel");
const domain = require("node:domain");
const { EventEmitter, once } = require("node:events");
const fs = require("node:fs");
const http = require("node:http");
const net = require("node:net");
const { createHistogram } = require("node:perf_hooks");
const { promiseHooks } = require("node:v8");

const turn = () => new Promise(setImmediate);

async function livesOfCallbacks() {
  const names = new Map();
  const events = [];
  const note = (event) => (id) => names.has(id) && events.push(`${event} ${names.get(id)}`);
  let isRecording = true;
  const hook = createHook({
    init(id, type, triggerId) {
      if (!isRecording || type === "PROMISE") return;
      names.set(id, type);
      events.push(`init ${type} by ${names.get(triggerId)}`);
    },
    before: note("before"),
    after: note("after"),
  }).enable();
  const ended = [];
  const ends = createHook({ destroy: (id) => names.has(id) && ended.push(names.get(id)) }).enable();
  await new Promise((resolve) => {
    const timer = setTimeout(() => {
      events.push(`own resource: ${executionAsyncResource() === timer}`);
      process.nextTick(() => {
        const resource = new AsyncResource("Mine");
        resource.runInAsyncScope(() => events.push(`${names.get(executionAsyncId())} by ${names.get(triggerAsyncId())}`));
        resource.emitDestroy();
        setImmediate(resolve);
        isRecording = false;
      });
    }, 1);
  });
  while (ended.length < names.size) await turn();
  hook.disable();
  ends.disable();
  console.log(events, ended.toSorted());
}

/** As libraries kept a context before AsyncLocalStorage. */
async function contextByResource() {
  const hook = createHook({ init: (_id, _type, _trigger, resource) => (resource.user = executionAsyncResource().user) });
  hook.enable();
  const visit = (user) =>
    new AsyncResource("Visit").runInAsyncScope(async () => {
      executionAsyncResource().user = user;
      await null;
      await fs.promises.stat(".");
      return new Promise((resolve) => fs.stat(".", () => queueMicrotask(() => resolve(executionAsyncResource().user))));
    });
  console.log(await Promise.all([visit("ann"), visit("bob")]));
  hook.disable();
}

function promisesAndParents() {
  const seen = [];
  const stop = promiseHooks.createHook({
    init: (promise, parent) => seen.push({ promise, parent }),
    settled: (promise) => seen.push(promise),
  });
  const first = Promise.resolve();
  const second = first.then();
  stop();
  Promise.resolve();
  console.log(seen.length, seen[0].parent, seen[1] === first, seen[2].promise === second, seen[2].parent === first);
}

async function domains() {
  const caught = (action) =>
    new Promise((resolve) => setImmediate(() => domain.create().on("error", resolve).run(action)));
  const fail = (message) => () => {
    throw new Error(message);
  };
  const actions = [
    () => setTimeout(fail("in a timer"), 1),
    () => fs.stat(".", () => process.nextTick(fail("after a file"))),
    () => new EventEmitter().emit("error", new Error("emitted")),
    () => domain.create().on("error", fail("from an inner handler")).run(fail("inner")),
    () => fs.stat("no such file", process.domain.intercept(fail("must not run"))),
  ];
  for (const action of actions) {
    const { code, message, domainThrown } = await caught(action);
    console.log(code ?? message, domainThrown);
  }
}

async function published() {
  const seen = [];
  const names = ["console.info", "tracing:module.require:end", "tracing:module.import:asyncEnd"];
  const note = (message, name) => seen.push([name, message.id ?? message.url ?? [...message]]);
  for (const name of names) channels.subscribe(name, note);
  console.info("%s", "shown");
  require("node:path");
  await import("node:os");
  for (const name of names) channels.unsubscribe(name, note);
  for (const step of ["beforeConnect", "connected", "sendHeaders"])
    channels.subscribe(`undici:client:${step}`, ({ connectParams }) => seen.push([step, connectParams?.hostname]));
  const server = http.createServer((_, response) => response.writeHead(204, { connection: "close" }).end());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const entries = new Promise((resolve) => new PerformanceObserver(resolve).observe({ type: "http" }));
  await fetch(`http://127.0.0.1:${server.address().port}/timed`);
  const [{ name, detail }] = (await entries).getEntries();
  console.log(seen, name, detail.req.url, detail.res.statusCode);

  const socket = net.connect(server.address().port, "127.0.0.1");
  socket.write("é€");
  socket.write("ff00", "hex");
  console.log(socket.writableLength, socket.bytesWritten);
  socket.destroy();
  server.close();
}

function histograms() {
  const [coarse, fine] = [createHistogram({ lowest: 10, figures: 1 }), createHistogram()];
  for (const value of [15, 1000, 123456n]) fine.record(value);
  coarse.add(fine);
  console.log(coarse.min, coarse.max, coarse.mean, fine.maxBigInt, fine.percentileBigInt(50), coarse.countBigInt);
}

(async () => {
  for (const part of [livesOfCallbacks, contextByResource, promisesAndParents, published, histograms, domains]) await part();
  // Telling of the tick's end is no work that would bring another `beforeExit`.
  let idleCount = 0;
  createHook({ destroy() {} }).enable();
  process.on("beforeExit", () => ++idleCount < 5 && process.nextTick(() => {}));
  process.on("exit", () => console.log("idle", idleCount));
})();
