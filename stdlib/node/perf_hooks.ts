// node:perf_hooks.
import { performanceObject as performance } from "../host/performance.ts";
import { PerformanceEntry, PerformanceMark, PerformanceMeasure } from "../web/performance/entries.ts";
import { PerformanceObserver } from "../web/performance/observer.ts";
import { unimplemented } from "./internal/errors.ts";

export { performance, PerformanceEntry, PerformanceMark, PerformanceMeasure, PerformanceObserver };

export const createHistogram = unimplemented("perf_hooks.createHistogram");
export const eventLoopUtilization = unimplemented("perf_hooks.eventLoopUtilization");
export const monitorEventLoopDelay = unimplemented("perf_hooks.monitorEventLoopDelay");
export const timerify = unimplemented("perf_hooks.timerify");

export default {
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  PerformanceObserver,
  monitorEventLoopDelay,
  eventLoopUtilization,
  timerify,
  createHistogram,
  performance,
};
