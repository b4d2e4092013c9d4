// An observer hears of the collections that garbage causes.
import { constants, PerformanceObserver } from "node:perf_hooks";

let garbage = [];
const churn = setInterval(() => (garbage = Array.from({ length: 100_000 }, (_, index) => ({ index }))), 1);
const observer = new PerformanceObserver((list) => {
  const minor = list.getEntries().find(({ detail }) => detail.kind === constants.NODE_PERFORMANCE_GC_MINOR);
  if (!minor) return;
  console.log(minor.name, minor.entryType, minor.duration >= 0, minor.startTime > 0 && minor.startTime < performance.now(), garbage.length);
  observer.disconnect();
  clearInterval(churn);
});
observer.observe({ entryTypes: ["gc"] });
