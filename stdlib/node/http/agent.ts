// http.Agent: shares connections among a client's requests.
import { EventEmitter } from "../events.ts";
import { connect, type ConnectOptions, type Socket } from "../net/socket.ts";
import { constructorOf, initializeAs } from "../system/constructors.ts";
import type { ClientRequest } from "./request.ts";

export interface AgentOptions extends ConnectOptions {
  socketPath?: string;
  keepAliveMsecs?: number;
  maxSockets?: number;
  maxFreeSockets?: number;
  maxTotalSockets?: number;
  scheduling?: string;
}

/** By the name of an origin. No list is empty. */
type Lists<Item> = Record<string, Item[] | undefined>;

const optionsOfWaiting = new WeakMap<ClientRequest, AgentOptions>();

function add<Item>(lists: Lists<Item>, name: string, item: Item): void {
  (lists[name] ??= []).push(item);
}

function remove<Item>(lists: Lists<Item>, name: string, item: Item | undefined): Item | undefined {
  const rest = lists[name]?.filter((other) => other !== item);
  if (rest?.length) lists[name] = rest;
  else delete lists[name];
  return item;
}

function destroySocket(this: Socket): void {
  this.destroy();
}

/** Nothing should happen on a socket that waits in the pool. */
function setPooled(socket: Socket, isPooled: boolean): void {
  for (const name of ["error", "timeout", "data", "end"]) socket[isPooled ? "on" : "off"](name, destroySocket);
}

function takeWaiting(agent: Agent, name: string): ClientRequest | undefined {
  return remove(agent.requests, name, agent.requests[name]?.[0]);
}

type Created = (error: Error | null, socket?: Socket) => void;

/** `create` gives its socket, or passes it to its callback, or does both. */
export function createOnce(create: (onCreated: Created) => Socket | undefined, onCreated: Created): void {
  let isSettled = false;
  const settle: Created = (error, socket) => {
    if (isSettled) return;
    isSettled = true;
    onCreated(error, socket);
  };
  const socket = create(settle);
  if (socket) settle(null, socket);
}

/** Counts the socket as the agent's until it closes or is taken away. */
function adopt(agent: Agent, socket: Socket, options: AgentOptions): void {
  const onGone = (): void => {
    socket.off("free", onFree).off("close", onGone).off("agentRemove", onGone);
    agent.totalSocketCount--;
    agent.removeSocket(socket, options);
  };
  const onFree = (): unknown => agent.emit("free", socket, options);
  socket.on("free", onFree).on("close", onGone).on("agentRemove", onGone);
  agent.totalSocketCount++;
  add(agent.sockets, agent.getName(options), socket);
}

function hasRoom(agent: Agent, name: string): boolean {
  return (agent.sockets[name]?.length ?? 0) < agent.maxSockets && agent.totalSocketCount < agent.maxTotalSockets;
}

function recycle(agent: Agent, socket: Socket, options: AgentOptions): void {
  const name = agent.getName(options);
  if (!socket.writable) return void socket.destroy();
  const waiting = takeWaiting(agent, name);
  if (waiting) return waiting.onSocket(socket);
  // A request to another origin may be waiting for this socket's place.
  const isWanted = agent.totalSocketCount >= agent.maxTotalSockets && Object.keys(agent.requests).length > 0;
  const isFull = isWanted || (agent.freeSockets[name]?.length ?? 0) >= agent.maxFreeSockets;
  if (!agent.keepAlive || isFull || !agent.keepSocketAlive(socket)) return void socket.destroy();
  remove(agent.sockets, name, socket);
  add(agent.freeSockets, name, socket);
  setPooled(socket, true);
}

class AgentMethods extends EventEmitter {
  declare defaultPort: int;
  declare protocol: string;
  declare options: AgentOptions;
  declare requests: Lists<ClientRequest>;
  declare sockets: Lists<Socket>;
  declare freeSockets: Lists<Socket>;
  declare keepAlive: boolean;
  declare keepAliveMsecs: number;
  declare maxSockets: number;
  declare maxFreeSockets: number;
  declare maxTotalSockets: number;
  declare totalSocketCount: int;
  declare scheduling: string;

  createConnection(options: AgentOptions, _onCreated?: Created): Socket | undefined {
    return connect({ ...options, path: options.socketPath, signal: undefined });
  }

  /** Agents for proxies override this. */
  createSocket(_request: ClientRequest, options: AgentOptions, onCreated: Created): void {
    createOnce(
      (settle) => this.createConnection(options, settle),
      (error, socket) => {
        if (socket && !error) adopt(this, socket, options);
        onCreated(error, socket);
      },
    );
  }

  getName({ host, port, localAddress, family, socketPath }: AgentOptions = {}): string {
    return `${host || "localhost"}:${port ?? ""}:${localAddress ?? ""}${family ? `:${family}` : ""}${socketPath ? `:${socketPath}` : ""}`;
  }

  addRequest(request: ClientRequest, given: AgentOptions): void {
    const options = { ...given, ...this.options };
    const name = this.getName(options);
    for (
      let socket;
      (socket = remove(this.freeSockets, name, this.freeSockets[name]?.at(this.scheduling === "fifo" ? 0 : -1)));
    ) {
      if (socket.destroyed) continue;
      setPooled(socket, false);
      add(this.sockets, name, socket);
      this.reuseSocket(socket, request);
      return request.onSocket(socket);
    }
    if (hasRoom(this, name))
      return this.createSocket(request, options, (error, socket) => request.onSocket(socket, error));
    optionsOfWaiting.set(request, options);
    add(this.requests, name, request);
  }

  removeSocket(socket: Socket, options: AgentOptions): void {
    const name = this.getName(options);
    remove(this.sockets, name, socket);
    remove(this.freeSockets, name, socket);
    const next = [name, ...Object.keys(this.requests)].find((each) => this.requests[each] && hasRoom(this, each));
    const waiting = next === undefined ? undefined : takeWaiting(this, next);
    if (waiting) this.addRequest(waiting, optionsOfWaiting.get(waiting)!);
  }

  keepSocketAlive(socket: Socket): boolean {
    socket.setKeepAlive(true, this.keepAliveMsecs).unref();
    // The request may have left a shorter timeout, from the server's hint.
    const timeout = Math.min(socket.timeout || Infinity, this.options.timeout || Infinity);
    socket.setTimeout(timeout === Infinity ? 0 : timeout);
    return true;
  }

  reuseSocket(socket: Socket, request: ClientRequest): void {
    request.reusedSocket = true;
    socket.setTimeout(this.options.timeout ?? 0).ref();
  }

  destroy(): void {
    for (const socket of [...Object.values(this.freeSockets), ...Object.values(this.sockets)].flat()) socket!.destroy();
  }
}

export type Agent = AgentMethods;
export const Agent = constructorOf(AgentMethods, function Agent(options: AgentOptions = {}): unknown {
  if (!(this instanceof AgentMethods)) return Reflect.construct(Agent, [options]);
  initializeAs(EventEmitter, this);
  this.options = { noDelay: true, ...options };
  this.defaultPort = 80;
  this.protocol = "http:";
  this.requests = Object.create(null);
  this.sockets = Object.create(null);
  this.freeSockets = Object.create(null);
  this.keepAlive = !!options.keepAlive;
  this.keepAliveMsecs = options.keepAliveMsecs || 1000;
  this.maxSockets = options.maxSockets || Infinity;
  this.maxFreeSockets = options.maxFreeSockets || 256;
  this.maxTotalSockets = options.maxTotalSockets || Infinity;
  this.totalSocketCount = 0;
  this.scheduling = options.scheduling ?? "lifo";
  this.on("free", (socket: Socket, socketOptions: AgentOptions) => recycle(this, socket, socketOptions));
});

export const globalAgent = new Agent({ keepAlive: true, scheduling: "lifo", timeout: 5000 });

/** A program may assign another to `http.globalAgent`. */
export const defaults = { agent: globalAgent };

Object.assign(Agent, { defaultMaxSockets: Infinity });
