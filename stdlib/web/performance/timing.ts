// The methods that Node adds to `performance`: how busy the event loop is, and how long a function takes.
import { invalidType, requireFunction } from "../../host/errors.ts";
import { idleNanoseconds } from "../../host/loop/io.ts";
import { loopStart } from "../../host/loop/loop.ts";
import { now } from "../../host/performance.ts";
import { announce, PerformanceEntry } from "./entries.ts";
import type { RecordableHistogram } from "./histogram.ts";

const NANOSECONDS_PER_MILLISECOND = 1e6;

interface Utilization {
  idle: number;
  active: number;
  utilization: number;
}

function utilizationOf(idle: number, active: number): Utilization {
  return { idle, active, utilization: active / (idle + active) };
}

/** Since the loop began, since `first`, or from `second` to `first`. */
export function eventLoopUtilization(first?: Utilization, second?: Utilization): Utilization {
  if (loopStart === undefined) return { idle: 0, active: 0, utilization: 0 };
  if (first && second) return utilizationOf(first.idle - second.idle, first.active - second.active);
  const idle = idleNanoseconds / NANOSECONDS_PER_MILLISECOND;
  const active = now() - loopStart / NANOSECONDS_PER_MILLISECOND - idle;
  return utilizationOf(idle - (first?.idle ?? 0), active - (first?.active ?? 0));
}

export function timerify(fn: unknown, { histogram }: { histogram?: RecordableHistogram } = {}): Function {
  requireFunction(fn, "fn");
  if (histogram !== undefined && typeof histogram?.record !== "function")
    throw invalidType("options.histogram", "an instance of RecordableHistogram", histogram);
  const { name, length } = fn;
  function timerified(this: unknown, ...args: unknown[]): unknown {
    const startTime = now();
    const finish = (): void => {
      const duration = now() - startTime;
      histogram?.record(Math.ceil(duration * NANOSECONDS_PER_MILLISECOND) || 1);
      announce(
        Object.assign(new PerformanceEntry({ name, entryType: "function", startTime, duration, detail: args }), args),
      );
    };
    const result = new.target ? Reflect.construct(fn as Function, args) : $apply(fn, this, args);
    if (!new.target && typeof result?.finally === "function") return result.finally(finish);
    finish();
    return result;
  }
  return Object.defineProperties(timerified, { name: { value: `timerified ${name}` }, length: { value: length } });
}
