// node:perf_hooks.
import { performanceObject as performance } from "../host/performance.ts";
import { PerformanceEntry, PerformanceMark, PerformanceMeasure } from "../web/performance/entries.ts";
import { createHistogram, monitorEventLoopDelay } from "../web/performance/histogram.ts";
import { PerformanceObserver, PerformanceObserverEntryList } from "../web/performance/observer.ts";
import { PerformanceResourceTiming } from "../web/performance/resources.ts";
import { eventLoopUtilization, timerify } from "../web/performance/timing.ts";

export { createHistogram, eventLoopUtilization, monitorEventLoopDelay, timerify };
export { performance, PerformanceEntry, PerformanceMark, PerformanceMeasure, PerformanceObserver };
export { PerformanceObserverEntryList, PerformanceResourceTiming };

export const constants = {
  NODE_PERFORMANCE_GC_MAJOR: 4,
  NODE_PERFORMANCE_GC_MINOR: 1,
  NODE_PERFORMANCE_GC_MINOR_MARK_SWEEP: 2,
  NODE_PERFORMANCE_GC_INCREMENTAL: 8,
  NODE_PERFORMANCE_GC_WEAKCB: 16,
  NODE_PERFORMANCE_GC_FLAGS_NO: 0,
  NODE_PERFORMANCE_GC_FLAGS_CONSTRUCT_RETAINED: 2,
  NODE_PERFORMANCE_GC_FLAGS_FORCED: 4,
  NODE_PERFORMANCE_GC_FLAGS_SYNCHRONOUS_PHANTOM_PROCESSING: 8,
  NODE_PERFORMANCE_GC_FLAGS_ALL_AVAILABLE_GARBAGE: 16,
  NODE_PERFORMANCE_GC_FLAGS_ALL_EXTERNAL_MEMORY: 32,
  NODE_PERFORMANCE_GC_FLAGS_SCHEDULE_IDLE: 64,
};

export default {
  constants,
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  PerformanceObserver,
  PerformanceObserverEntryList,
  PerformanceResourceTiming,
  performance,
  createHistogram,
  eventLoopUtilization,
  monitorEventLoopDelay,
  timerify,
};
