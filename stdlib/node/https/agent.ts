// https.Agent: shares connections and sessions only among requests that ask the same of TLS.
import type { Buffer } from "../buffer/buffer.ts";
import { bytesOf } from "../buffer/bytes.ts";
import { type AgentOptions, type Created, defaults, GLOBAL_AGENT_OPTIONS, Agent as HttpAgent } from "../http/agent.ts";
import { constructorOf, initializeAs } from "../system/constructors.ts";
import { type ClientOptions, connect } from "../tls/client.ts";
import type { TLSSocket } from "../tls/socket.ts";
import { openTunnel } from "./tunnel.ts";

export type Options = AgentOptions & ClientOptions & { maxCachedSessions?: int };

const DEFAULT_MAX_SESSIONS = 100;

const identities = new WeakMap<object, int>();
let lastIdentity = 0;

/** For an option that has no text. */
function identityOf(object: object): string {
  if (!identities.has(object)) identities.set(object, ++lastIdentity);
  return `#${identities.get(object)}`;
}

function textOf(value: unknown): string {
  if (Array.isArray(value)) return value.map(textOf).join();
  if (typeof value !== "object" || value === null) return `${value ?? ""}`;
  const bytes = bytesOf(value);
  return bytes ? $decodeLatin1(bytes, 0, bytes.length, 0xff) : textOf(Object.values(value));
}

function open(agent: Agent, given: Options): TLSSocket {
  const key = given._agentKey;
  const socket = connect({ ...given, session: given.session ?? (key && agent._getSession(key)) });
  if (key === undefined) return socket;
  socket.on("session", (session: Buffer) => agent._cacheSession(key, session));
  return socket.once("close", (hadError: boolean) => hadError && agent._evictSession(key));
}

class AgentMethods extends HttpAgent {
  declare maxCachedSessions: int;
  /** `list` has the keys, oldest first. */
  declare _sessionCache: { map: Record<string, Buffer | undefined>; list: string[] };

  override createConnection(...args: unknown[]): TLSSocket | undefined {
    const [port, host] = args;
    const options: Options = { ...(args.find((each) => typeof each === "object") as Options) };
    if (typeof port === "number") options.port = port;
    if (typeof host === "string") options.host = host;
    const callback = args.findLast((each) => typeof each === "function") as Created | undefined;
    if (options.socket || !this._proxy?.serves(options)) {
      const socket = open(this, options);
      return callback ? socket.once("secureConnect", () => callback(null, socket)) : socket;
    }
    openTunnel(this._proxy, options, (error, tunnel) => {
      let socket;
      try {
        socket = error ? undefined : open(this, { ...options, socket: tunnel });
      } catch (failure) {
        tunnel.destroy();
        error = failure as Error;
      }
      if (options.timeout) socket?.setTimeout(options.timeout);
      callback?.(error, socket);
    });
    return undefined;
  }

  override getName(options: Options = {}): string {
    const { servername, host, sigalgs, secureContext, checkServerIdentity, allowPartialTrustChain } = options;
    const parts = [
      options.ca,
      options.cert,
      options.clientCertEngine,
      options.ciphers,
      options.key,
      options.pfx,
      options.rejectUnauthorized,
      servername === host ? "" : servername,
      options.minVersion,
      options.maxVersion,
      options.secureProtocol,
      options.crl,
      options.honorCipherOrder,
      options.ecdhCurve,
      options.dhparam,
      options.secureOptions,
      options.sessionIdContext,
      sigalgs && JSON.stringify(sigalgs),
      options.privateKeyIdentifier,
      options.privateKeyEngine,
    ];
    // A request's own way of judging the server must not be skipped by taking a connection that another has judged.
    const own = this.options as Options;
    if (secureContext && secureContext !== own.secureContext) parts.push(identityOf(secureContext));
    if (checkServerIdentity && checkServerIdentity !== own.checkServerIdentity)
      parts.push(identityOf(checkServerIdentity));
    if (allowPartialTrustChain) parts.push("partial");
    return [super.getName(options), ...parts.map(textOf)].join(":");
  }

  _getSession(key: string): Buffer | undefined {
    return this._sessionCache.map[key];
  }

  _cacheSession(key: string, session: Buffer): void {
    const { map, list } = this._sessionCache;
    if (this.maxCachedSessions === 0) return;
    if (!map[key] && list.push(key) > this.maxCachedSessions) delete map[list.shift()!];
    map[key] = session;
  }

  _evictSession(key: string): void {
    const { map, list } = this._sessionCache;
    if (map[key]) list.splice(list.indexOf(key), 1);
    delete map[key];
  }
}

export type Agent = AgentMethods;
export const Agent = constructorOf(AgentMethods, function Agent(given?: Options): unknown {
  if (!(this instanceof AgentMethods)) return Reflect.construct(Agent, [given]);
  initializeAs(HttpAgent, this, {
    ...given,
    defaultPort: given?.defaultPort ?? 443,
    protocol: given?.protocol ?? "https:",
  });
  this.maxCachedSessions = given?.maxCachedSessions ?? DEFAULT_MAX_SESSIONS;
  this._sessionCache = { map: {}, list: [] };
});

export const globalAgent = new Agent({ ...GLOBAL_AGENT_OPTIONS, proxyEnv: defaults.proxyEnv });

/** A program may assign another, and `http.setGlobalProxyFromEnv` calls for another. */
export const current = { agent: globalAgent, proxyEnv: defaults.proxyEnv };

export function defaultAgent(): Agent {
  if (current.proxyEnv === defaults.proxyEnv) return current.agent;
  current.proxyEnv = defaults.proxyEnv;
  return (current.agent = new Agent({ ...GLOBAL_AGENT_OPTIONS, proxyEnv: defaults.proxyEnv }));
}
