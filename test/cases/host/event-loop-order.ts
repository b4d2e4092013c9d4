// Ticks, microtasks, timers, immediates and signals run in Node's order.
const order: unknown[] = [];
const mark = (name: string) => () => void order.push(name);

function timers() {
  clearTimeout(setTimeout(mark("cleared"), 1));
  clearTimeout(+setTimeout(mark("cleared by id"), 1));
  setTimeout(mark("unreferenced"), 1e6).unref();
  setTimeout((...args) => order.push(args), 1, "x", "y");
  setTimeout(() => {
    queueMicrotask(mark("job between timers"));
    process.nextTick(mark("tick between timers"));
  }, 1);
  let refreshed = false;
  const once = setTimeout(() => {
    order.push("refreshable");
    if (refreshed) return intervals();
    refreshed = true;
    once.refresh();
  }, 1);
}

function intervals() {
  let count = 0;
  const interval = setInterval(() => {
    order.push(`interval ${++count}`);
    if (count < 3) return;
    clearInterval(interval);
    setTimeout(signals, 0);
    setImmediate(mark("immediate before timer"));
    clearImmediate(setImmediate(mark("cleared")));
  }, 2);
}

function signals() {
  const keepAlive = setTimeout(mark("no signal"), 5000);
  process.once("SIGUSR2", (name) => {
    order.push(name);
    keepAlive.close();
  });
  process.kill(process.pid, "SIGUSR2");
}

setImmediate(() => {
  Promise.resolve().then(() => process.nextTick(mark("tick from job"))).then(mark("second job"));
  process.nextTick(mark("tick"));
  timers();
});
process.on("exit", (code) => console.log(code, order));
