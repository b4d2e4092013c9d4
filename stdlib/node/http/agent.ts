// http.Agent: shares connections among a client's requests. A subclass's `createConnection` may give any duplex stream.
import { invalidType, notImplemented, outOfRange, requireString } from "../../host/errors.ts";
import { EventEmitter } from "../events.ts";
import { runIn } from "../internal/context.ts";
import { invalidValue, requireObject } from "../internal/errors.ts";
import { isIP, readEndpointArguments } from "../net/address.ts";
import { connect, type ConnectOptions, type Socket } from "../net/socket.ts";
import { Wiring } from "../stream/base.ts";
import { constructorOf, initializeAs } from "../system/constructors.ts";
import { type HttpProxy, ownEnvironment, type ProxyEnvironment, proxyIn, startupProxyEnvironment } from "./proxy.ts";
import type { ClientRequest } from "./request.ts";

export interface AgentOptions extends ConnectOptions {
  protocol?: string;
  defaultPort?: int;
  socketPath?: string;
  servername?: string;
  keepAliveMsecs?: number;
  agentKeepAliveTimeoutBuffer?: number;
  maxSockets?: number;
  maxFreeSockets?: number;
  maxTotalSockets?: number;
  scheduling?: string;
  proxyEnv?: ProxyEnvironment;
  _agentKey?: string;
}

/** By the name of an origin. */
type Lists<Item> = Record<string, Item[] | undefined>;
export type Created = (error: Error | null, socket?: Socket) => void;

const optionsOfWaiting = new WeakMap<ClientRequest, AgentOptions>();

function remove<Item>(lists: Lists<Item>, name: string, item: Item | undefined): Item | undefined {
  const list = lists[name];
  const index = list?.indexOf(item!) ?? -1;
  if (index === 0) list!.shift();
  else if (index > 0) list!.splice(index, 1);
  if (index >= 0 && list!.length === 0) delete lists[name];
  return item;
}

/** What comes on a socket in the pool would be taken for the next request's response. */
function dropPooled(this: Socket): void {
  this.destroy();
  this.emit("agentRemove");
}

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

/** The name that TLS asks the server for. */
function serverNameOf(request: ClientRequest, host: string | undefined): string | undefined {
  const field = request.getHeader("host");
  if (field) requireString(field, "options.headers.host");
  const name = typeof field === "string" && field ? /^\[(.*?)\]|^[^:]*/.exec(field)!.findLast(Boolean) : host;
  return isIP(name) ? "" : name;
}

function optionsFor(agent: Agent, request: ClientRequest, given: AgentOptions): AgentOptions {
  const options: AgentOptions = Object.assign(Object.create(null), given, agent.options);
  if (options.socketPath) options.path = options.socketPath;
  if (options.servername !== "") options.servername ||= serverNameOf(request, options.host);
  return options;
}

/** Counts the socket as the agent's until it closes or is taken away. */
function adopt(agent: Agent, socket: Socket, name: string, options: AgentOptions): void {
  const wiring = new Wiring();
  const onGone = (): void => {
    wiring.cut();
    agent.totalSocketCount--;
    agent.removeSocket(socket, options);
  };
  wiring.on(socket, "free", () => agent.emit("free", socket, options));
  wiring.on(socket, "close", onGone).on(socket, "agentRemove", onGone);
  wiring.on(socket, "timeout", () => agent.freeSockets[name]?.includes(socket) && socket.destroy());
  if (agent.listenerCount("keylog") > 0) wiring.on(socket, "keylog", (line) => agent.emit("keylog", line, socket));
  agent.totalSocketCount++;
  (agent.sockets[name] ??= []).push(socket);
}

function lend(agent: Agent, socket: Socket, request: ClientRequest): void {
  request.onSocket(socket);
  if (request.timeout !== undefined && request.timeout !== (agent.options.timeout || 0))
    socket.setTimeout(request.timeout);
}

/** Sockets that a subclass has yet to deliver count too. */
function hasRoom(agent: Agent, name: string): boolean {
  const count = (agent.sockets[name]?.length ?? 0) + (agent.freeSockets[name]?.length ?? 0);
  const coming = agent._comingSockets;
  const comingHere = agent.maxSockets === Infinity ? 0 : coming.filter((other) => other === name).length;
  return count + comingHere < agent.maxSockets && agent.totalSocketCount + coming.length < agent.maxTotalSockets;
}

function open(agent: Agent, request: ClientRequest, options: AgentOptions): void {
  agent.createSocket(request, options, (error, socket) =>
    error ? request.onSocket(socket, error) : lend(agent, socket!, request),
  );
}

/** Opens a socket for a request that waits, first of all for one to that origin. */
function serveWaiting(agent: Agent, origin: string): void {
  const name = [origin, ...Object.keys(agent.requests)].find(
    (each) => agent.requests[each]?.length && hasRoom(agent, each),
  );
  if (name === undefined) return;
  const request = remove(agent.requests, name, agent.requests[name]![0])!;
  try {
    runIn(request._context, open, undefined, [agent, request, optionsOfWaiting.get(request)]);
  } catch (error) {
    request.onSocket(undefined, error as Error);
  }
}

function recycle(agent: Agent, socket: Socket, options: AgentOptions): void {
  const name = agent.getName(options);
  if (!socket.writable) return void socket.destroy();
  const waiting = remove(agent.requests, name, agent.requests[name]?.[0]);
  if (waiting) return lend(agent, socket, waiting);
  // A request to another origin may be waiting for this socket's place.
  const isWanted = agent.totalSocketCount >= agent.maxTotalSockets && Object.keys(agent.requests).length > 0;
  const isFull = isWanted || (agent.freeSockets[name]?.length ?? 0) >= agent.maxFreeSockets;
  const isReusable = agent.keepAlive && socket._httpMessage?.shouldKeepAlive && !socket.readableLength;
  if (!isReusable || isFull || !agent.keepSocketAlive(socket)) return void socket.destroy();
  socket._httpMessage = null;
  remove(agent.sockets, name, socket);
  (agent.freeSockets[name] ??= []).push(socket);
  socket.on("error", dropPooled).on("data", dropPooled);
}

function takeFree(agent: Agent, name: string): Socket | undefined {
  for (let list; (list = agent.freeSockets[name]);) {
    const socket = agent.scheduling === "fifo" ? list.shift() : list.pop();
    if (list.length === 0) delete agent.freeSockets[name];
    if (socket && !socket.destroyed && socket.writable) return socket.off("error", dropPooled).off("data", dropPooled);
  }
  return undefined;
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
  declare agentKeepAliveTimeoutBuffer: number;
  declare maxSockets: number;
  declare maxFreeSockets: number;
  declare maxTotalSockets: number;
  declare totalSocketCount: int;
  declare scheduling: string;
  declare _proxy: HttpProxy | undefined;
  /** The origin of each socket that `createConnection` has been asked for and has not given yet. */
  declare _comingSockets: string[];

  createConnection(...args: [options: AgentOptions, onCreated?: Created]): Socket | undefined {
    const [options] = readEndpointArguments<AgentOptions>(args);
    const proxy = this._proxy;
    if (!proxy?.serves(options)) return connect(...args);
    if (proxy.protocol !== "http:") throw notImplemented("Sending an http: request through an https: proxy");
    return connect({ host: proxy.host, port: proxy.port }, args[1]);
  }

  /** Agents for proxies override this. */
  createSocket(request: ClientRequest, given: AgentOptions, onCreated: Created): void {
    const options = optionsFor(this, request, given);
    const name = (options._agentKey = this.getName(options));
    options.encoding = null;
    if (request.timeout) options.timeout = request.timeout;
    if (this.keepAlive) Object.assign(options, { keepAlive: true, keepAliveInitialDelay: this.keepAliveMsecs });
    const coming = this._comingSockets;
    let isSettled = false;
    let isComing = false;
    createOnce(
      (settle) => this.createConnection(options, settle),
      (error, socket) => {
        isSettled = true;
        if (isComing) coming.splice(coming.indexOf(name), 1);
        if (!error) adopt(this, socket!, name, options);
        onCreated(error, error ? undefined : socket);
        if (error) serveWaiting(this, name);
      },
    );
    isComing = !isSettled;
    if (isComing) coming.push(name);
  }

  getName({ host, port, localAddress, family, socketPath }: AgentOptions = {}): string {
    const origin = `${host || "localhost"}:${port || ""}:${localAddress || ""}`;
    return origin + (family === 4 || family === 6 ? `:${family}` : "") + (socketPath ? `:${socketPath}` : "");
  }

  addRequest(request: ClientRequest, given: AgentOptions | string, port?: int, localAddress?: string): void {
    const options = optionsFor(this, request, typeof given === "string" ? { host: given, port, localAddress } : given);
    const name = this.getName(options);
    const socket = takeFree(this, name);
    this.sockets[name] ??= [];
    if (socket) {
      socket._writableState.highWaterMark = options.highWaterMark ?? socket.writableHighWaterMark;
      this.reuseSocket(socket, request);
      this.sockets[name].push(socket);
      lend(this, socket, request);
    } else if (hasRoom(this, name)) open(this, request, options);
    else {
      optionsOfWaiting.set(request, options);
      (this.requests[name] ??= []).push(request);
      // An idle socket to another origin gives up its place.
      if (this.totalSocketCount >= this.maxTotalSockets) Object.values(this.freeSockets)[0]?.[0]?.destroy();
    }
  }

  removeSocket(socket: Socket, options: AgentOptions): void {
    const name = this.getName(options);
    remove(this.sockets, name, socket);
    remove(this.freeSockets, name, socket);
    serveWaiting(this, name);
  }

  keepSocketAlive(socket: Socket): boolean {
    socket.setKeepAlive?.(true, this.keepAliveMsecs);
    socket.unref?.();
    // The socket is given up a little before the server says that it will close it.
    const hint = /^timeout=(\d+)/.exec(`${(socket._httpMessage as ClientRequest | null)?.res?.headers["keep-alive"]}`);
    const patience = hint ? Number(hint[1]) * 1000 - this.agentKeepAliveTimeoutBuffer : Infinity;
    const timeout = Math.max(0, Math.min(this.options.timeout || 0, patience));
    if (socket.timeout !== timeout) socket.setTimeout?.(timeout);
    return patience > 0;
  }

  reuseSocket(socket: Socket, request: ClientRequest): void {
    request.reusedSocket = true;
    socket.ref?.();
  }

  destroy(): void {
    for (const socket of [...Object.values(this.freeSockets), ...Object.values(this.sockets)].flat()) socket!.destroy();
  }
}

export type Agent = AgentMethods;
export const Agent = Object.assign(
  constructorOf(AgentMethods, function Agent(given?: AgentOptions): unknown {
    if (!(this instanceof AgentMethods)) return Reflect.construct(Agent, [given]);
    initializeAs(EventEmitter, this);
    const options: AgentOptions = (this.options = Object.assign(Object.create(null), given));
    const { maxTotalSockets = Infinity, agentKeepAliveTimeoutBuffer: margin } = options;
    options.noDelay ??= true;
    options.path = null;
    this.defaultPort = options.defaultPort || 80;
    this.protocol = options.protocol || "http:";
    this.requests = Object.create(null);
    this.sockets = Object.create(null);
    this.freeSockets = Object.create(null);
    this.keepAliveMsecs = options.keepAliveMsecs || 1000;
    this.keepAlive = options.keepAlive || false;
    this.maxSockets = options.maxSockets || Reflect.get(Agent, "defaultMaxSockets");
    this.maxFreeSockets = options.maxFreeSockets || 256;
    this.scheduling = options.scheduling || "lifo";
    this.maxTotalSockets = maxTotalSockets;
    this.totalSocketCount = 0;
    this.agentKeepAliveTimeoutBuffer = Number.isFinite(margin) && margin! >= 0 ? margin! : 1000;
    this._proxy = proxyIn(options.proxyEnv, this.protocol);
    this._comingSockets = [];
    if (this.scheduling !== "fifo" && this.scheduling !== "lifo")
      throw invalidValue("scheduling", this.scheduling, "must be one of: 'fifo', 'lifo'");
    if (typeof maxTotalSockets !== "number") throw invalidType("maxTotalSockets", "of type number", maxTotalSockets);
    if (!(maxTotalSockets >= 1)) throw outOfRange("maxTotalSockets", ">= 1", maxTotalSockets);
    this.on("free", (socket: Socket, socketOptions: AgentOptions) => recycle(this, socket, socketOptions));
  }),
  { defaultMaxSockets: Infinity },
);

export const GLOBAL_AGENT_OPTIONS = { keepAlive: true, scheduling: "lifo", timeout: 5000 };

const startupEnvironment = startupProxyEnvironment();

export const globalAgent = new Agent({ ...GLOBAL_AGENT_OPTIONS, proxyEnv: startupEnvironment });

/** A program may assign another agent to `http.globalAgent`. `fetch` and node:https follow `proxyEnv`. */
export const defaults = { agent: globalAgent, proxyEnv: startupEnvironment };

/** Gives a function that restores what was before. */
export function setGlobalProxyFromEnv(environment: ProxyEnvironment = ownEnvironment()): () => void {
  requireObject(environment, "proxyEnv");
  const before = { ...defaults };
  const [plain, secure] = ["http:", "https:"].map((protocol) => proxyIn(environment, protocol));
  if (plain || secure) defaults.proxyEnv = { ...environment };
  if (plain) defaults.agent = new Agent({ ...GLOBAL_AGENT_OPTIONS, proxyEnv: environment });
  return () => void Object.assign(defaults, before);
}
