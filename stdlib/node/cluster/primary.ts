// The primary of a cluster: it starts the workers, and binds the sockets that they share.
import { nextTick } from "../../host/loop/ticks.ts";
import { process } from "../../host/process/process.ts";
import { fork as forkProcess } from "../child_process/fork.ts";
import { BareHandle } from "../child_process/handles.ts";
import { openBoundDatagrams } from "../dgram/state.ts";
import { openBound } from "../net/bound-socket.ts";
import { closeDescriptor } from "../system/calls.ts";
import type { Binding } from "../system/sharing.ts";
import { SharedSocket } from "./shared-socket.ts";
import { cluster as emitter, Line, type primaryState, SCHED_RR, Worker, type WorkerProcess } from "./state.ts";

const cluster = emitter as typeof emitter & typeof primaryState;
const own = process() as unknown as { argv: string[]; execArgv: string[]; env: Indexable };

const sockets = new Map<string, SharedSocket>();
const lines = new WeakMap<Worker, Line>();
/** What to call once no worker is left. */
const whenEmpty: Callable[] = [];
let lastId = 0;
/** The policy is fixed when the first settings are. */
let dealsOut: boolean | undefined;

/** Gives a negated errno if it fails. */
function openShared(key: string, { endpoint, options, backlog }: Binding): SharedSocket | int {
  const isForDatagrams = backlog === undefined;
  const fd = isForDatagrams ? openBoundDatagrams(endpoint, options) : openBound(endpoint, options);
  const result = fd < 0 || isForDatagrams ? fd : $listenOnSocket(fd, backlog);
  if (fd >= 0 && result < 0) closeDescriptor(fd);
  if (result < 0) return result;
  const path = endpoint.port === undefined ? endpoint.address : undefined;
  return new SharedSocket(key, fd, path, dealsOut! && !isForDatagrams);
}

function leave(line: Line, key: string): void {
  if (sockets.get(key)?.remove(line)) sockets.delete(key);
}

function leaveAll(worker: Worker): void {
  for (const key of sockets.keys()) leave(lines.get(worker)!, key);
}

function forget(worker: Worker): void {
  delete cluster.workers[worker.id];
  if (Object.keys(cluster.workers).length === 0) for (const callback of whenEmpty.splice(0)) callback();
}

function announce(worker: Worker, type: string, state: string, ...details: unknown[]): void {
  worker.state = state;
  worker.emit(type, ...details);
  cluster.emit(type, worker, ...details);
}

function openLine(worker: Worker): Line {
  const line: Line = new Line(worker.process, {
    online: () => announce(worker, "online", "online"),
    listening: ({ info }) => announce(worker, "listening", "listening", info),
    close: ({ key }) => leave(line, key as string),
    exitedAfterDisconnect(_, reply) {
      worker.exitedAfterDisconnect = true;
      reply({});
    },
    queryServer(request, reply) {
      if (worker.exitedAfterDisconnect) return;
      const key = request.key as string;
      const socket = sockets.get(key) ?? openShared(key, request.binding as Binding);
      if (typeof socket === "number") return reply({ failure: socket });
      sockets.set(key, socket);
      reply({ dealsOut: socket.dealsOut }, new BareHandle(socket.fd));
      socket.add(line);
    },
  });
  return line;
}

export function setupPrimary(options?: Indexable): void {
  const defaults = { args: own.argv.slice(2), exec: own.argv[1], execArgv: own.execArgv, silent: false };
  const settings = (cluster.settings = { ...defaults, ...cluster.settings, ...options });
  dealsOut ??= cluster.schedulingPolicy === SCHED_RR;
  nextTick(() => cluster.emit("setup", settings));
}

export function fork(variables?: Indexable): Worker {
  setupPrimary();
  const id = ++lastId;
  const { exec, args, cwd, serialization, silent, windowsHide, execArgv, stdio, gid, uid } = cluster.settings;
  const env = { ...own.env, ...variables, NODE_UNIQUE_ID: `${id}` };
  const child = forkProcess(exec, args, { cwd, env, serialization, silent, windowsHide, execArgv, stdio, gid, uid });
  const worker = new Worker({ id, process: child as unknown as WorkerProcess });
  lines.set(worker, openLine(worker));
  worker.on("message", (message: unknown, handle: unknown) => cluster.emit("message", worker, message, handle));
  const onEnd = (type: string, state: string, isLast: boolean, details: unknown[]): void => {
    leaveAll(worker);
    if (isLast) forget(worker);
    worker.exitedAfterDisconnect = !!worker.exitedAfterDisconnect;
    announce(worker, type, state, ...details);
  };
  child.once("exit", (...ending: unknown[]) => onEnd("exit", "dead", !worker.isConnected(), ending));
  child.once("disconnect", () => onEnd("disconnect", "disconnected", worker.isDead(), []));
  nextTick(() => cluster.emit("fork", worker));
  return (cluster.workers[id] = worker);
}

export function disconnect(callback?: Callable): void {
  const workers = Object.values(cluster.workers);
  if (typeof callback === "function" && workers.length === 0) nextTick(callback);
  else if (typeof callback === "function") whenEmpty.push(callback);
  for (const worker of workers) if (worker.isConnected()) worker.disconnect();
}

export function becomePrimary(): void {
  Object.assign(cluster, { setupPrimary, setupMaster: setupPrimary, fork, disconnect });
  Worker.prototype.disconnect = function (this: Worker): Worker {
    this.exitedAfterDisconnect = true;
    lines.get(this)!.tell({ act: "disconnect" });
    leaveAll(this);
    forget(this);
    return this;
  };
  Worker.prototype.destroy = function (this: Worker, signal?: unknown): void {
    this.process.kill(signal || "SIGTERM");
  };
}
