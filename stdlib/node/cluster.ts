// node:cluster. Packages import it only to see where they run, so what starts workers is linked apart.
import { cluster } from "./cluster/state.ts";
import { findLinked } from "./internal/entries.ts";
import { addStandIns } from "./internal/stand-ins.ts";

if (!findLinked("cluster")) addStandIns(cluster, "cluster", "disconnect fork setupMaster setupPrimary");

export const { disconnect, fork, isMaster, isPrimary, isWorker, SCHED_NONE, SCHED_RR } =
  cluster as unknown as Indexable;
export const { schedulingPolicy, settings, setupMaster, setupPrimary } = cluster as unknown as Indexable;
export const { Worker, worker, workers } = cluster as unknown as Indexable;

export default cluster;
