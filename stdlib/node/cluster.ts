// node:cluster. No worker can be started, so the process is always the primary.
import { EventEmitter } from "./events.ts";

export const [isWorker, isMaster, isPrimary] = [false, true, true];
export const [SCHED_NONE, SCHED_RR, schedulingPolicy] = [1, 2, 2];
export const [workers, settings] = [{}, {}];

export default Object.assign(new EventEmitter(), {
  isWorker,
  isMaster,
  isPrimary,
  workers,
  settings,
  SCHED_NONE,
  SCHED_RR,
  schedulingPolicy,
});
