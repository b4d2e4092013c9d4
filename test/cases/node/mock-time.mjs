// The mock clock and mock properties of node:test.
import { mock } from "node:test";
import promises from "node:timers/promises";

const real = { setTimeout, Date };
const log = (what) => () => console.log(what, Date.now());
mock.timers.enable({ now: 1000 });
setTimeout(log("late"), 300);
const interval = setInterval(log("interval"), 100);
setTimeout(log("first"), 50);
setImmediate(log("immediate"));
clearTimeout(setTimeout(log("cleared"), 10));
mock.timers.tick(50);
mock.timers.tick(150);
clearInterval(interval);
mock.timers.runAll();
mock.timers.setTime(86_400_000);
console.log(new Date(), new Date(5), new Date() instanceof real.Date);

const controller = new AbortController();
const waits = [promises.setTimeout(10, "value"), promises.scheduler.wait(10), promises.setTimeout(99, "never", { signal: controller.signal }).catch((error) => error.name)];
mock.timers.tick(10);
controller.abort();
console.log(await Promise.all(waits));

const settings = { level: 1 };
const { mock: record } = mock.property(settings, "level", 2);
record.mockImplementationOnce(9, 1);
console.log(settings.level, settings.level, (settings.level = 3), settings.level, record.accesses.map(({ type, value }) => `${type} ${value}`));
try {
  mock.getter(settings, "level", { getter: false });
} catch (error) {
  console.log(error.message);
}
mock.reset();
console.log(settings, setTimeout === real.setTimeout, Date === real.Date, await promises.setTimeout(1, "real"));
