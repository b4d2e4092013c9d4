// `performance.nodeTiming`. An executable has no engine to start, so each stage before the loop is over at time 0.
import { idleNanoseconds } from "../../host/loop/io.ts";
import { loopStart } from "../../host/loop/loop.ts";
import { now, performanceObject } from "../../host/performance.ts";
import { isExiting } from "../../host/process/exit.ts";
import { eventLoopUtilization } from "./timing.ts";

const NANOSECONDS_PER_MILLISECOND = 1e6;
let loopExit: number | undefined;

export const nodeTiming = {
  name: "node",
  entryType: "node",
  startTime: 0,
  get duration(): number {
    return now();
  },
  nodeStart: 0,
  v8Start: 0,
  environment: 0,
  bootstrapComplete: 0,
  get loopStart(): number {
    return loopStart === undefined ? -1 : loopStart / NANOSECONDS_PER_MILLISECOND;
  },
  get loopExit(): number {
    return isExiting ? (loopExit ??= now()) : -1;
  },
  get idleTime(): number {
    return idleNanoseconds / NANOSECONDS_PER_MILLISECOND;
  },
};

export function toJSON(): object {
  const { timeOrigin } = performanceObject as Indexable;
  return { nodeTiming, timeOrigin, eventLoopUtilization: eventLoopUtilization() };
}
