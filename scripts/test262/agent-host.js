// `$262.agent`, for the program that agents.js makes. It follows host.js there.
/* oxlint-disable no-unused-vars */
const threads = require("node:worker_threads");

const Cell = { Started: 0, Received: 1, Posted: 2, Never: 3 };

function awaitCount(cells, cell, count) {
  for (let seen; (seen = Atomics.load(cells, cell)) < count;) Atomics.wait(cells, cell, seen);
}

function increment(cells, cell) {
  Atomics.add(cells, cell, 1);
  Atomics.notify(cells, cell);
}

function commonMethods(cells) {
  return {
    sleep: (milliseconds) => void Atomics.wait(cells, Cell.Never, 0, milliseconds),
    monotonicNow: () => performance.now(),
  };
}

function mainAgent() {
  const cells = new Int32Array(new SharedArrayBuffer(16));
  const [broadcasts, reports] = ["broadcasts", "reports"].map((name) => new BroadcastChannel(name).unref());
  const early = [];
  let count = 0;
  reports.onmessage = ({ data }) => early.push(data);
  return {
    ...commonMethods(cells),
    start(number, substitutes) {
      const values = substitutes.map((each) => (/^\d+n$/.test(each) ? BigInt(each.slice(0, -1)) : each));
      new threads.Worker(__filename, { workerData: { number, values, cells } }).unref();
      awaitCount(cells, Cell.Started, ++count);
    },
    broadcast(buffer, id) {
      broadcasts.postMessage([buffer, id]);
      increment(cells, Cell.Posted);
      awaitCount(cells, Cell.Received, count);
    },
    getReport: () => early.shift() ?? threads.receiveMessageOnPort(reports)?.message ?? null,
  };
}

/** Its channels keep it alive until the test ends. */
function workerAgent(cells) {
  const [broadcasts, reports] = ["broadcasts", "reports"].map((name) => new BroadcastChannel(name));
  increment(cells, Cell.Started);
  return {
    ...commonMethods(cells),
    receiveBroadcast(callback) {
      awaitCount(cells, Cell.Posted, 1);
      const { message } = threads.receiveMessageOnPort(broadcasts);
      increment(cells, Cell.Received);
      callback(...message);
    },
    report: (value) => reports.postMessage(`${value}`),
    leaving() {},
  };
}

function runWithAgents(runs, agents) {
  const { number, values, cells } = threads.workerData ?? {};
  $262.agent = threads.isMainThread ? mainAgent() : workerAgent(cells);
  if (threads.isMainThread) chooseTest262Run(runs);
  else agents[number](values);
}
