// node:perf_hooks.
import { performanceObject as performance } from "../host/performance.ts";
import { PerformanceEntry, PerformanceMark, PerformanceMeasure } from "../web/performance/entries.ts";
import { PerformanceObserver } from "../web/performance/observer.ts";

export { performance, PerformanceEntry, PerformanceMark, PerformanceMeasure, PerformanceObserver };

export default {
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  PerformanceObserver,
  performance,
};
