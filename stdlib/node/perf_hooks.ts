// node:perf_hooks.
import { performanceObject as performance } from "../host/performance.ts";
import { PerformanceEntry, PerformanceMark, PerformanceMeasure } from "../web/performance/entries.ts";
import { createHistogram, monitorEventLoopDelay } from "../web/performance/histogram.ts";
import { PerformanceObserver } from "../web/performance/observer.ts";
import { eventLoopUtilization, timerify } from "../web/performance/timing.ts";

export { createHistogram, eventLoopUtilization, monitorEventLoopDelay, timerify };
export { performance, PerformanceEntry, PerformanceMark, PerformanceMeasure, PerformanceObserver };

export default {
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  PerformanceObserver,
  performance,
  createHistogram,
  eventLoopUtilization,
  monitorEventLoopDelay,
  timerify,
};
