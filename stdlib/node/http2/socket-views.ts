// What a session and a request show as their socket. Reading or writing it would break the protocol.
import type { Duplex } from "../stream.ts";
import { http2Error } from "./errors.ts";
import type { Http2Session } from "./session.ts";
import type { Http2Stream } from "./stream.ts";

const SESSION_OWN = new Set<PropertyKey>(["setTimeout", "ref", "unref"]);
const SESSION_FORBIDDEN = new Set<PropertyKey>([
  "destroy",
  "emit",
  "end",
  "pause",
  "read",
  "resume",
  "write",
  "setEncoding",
  "setKeepAlive",
  "setNoDelay",
]);
const STREAM_OWN = new Set<PropertyKey>(["on", "once", "end", "emit", "destroy", "writable", "readable", "destroyed"]);
const STREAM_FORBIDDEN = new Set<PropertyKey>(["write", "read", "pause", "resume"]);

/** `holderOf` gives the object that really has a property; with no key, the one whose class the view has. */
function view(target: object, forbidden: Set<PropertyKey>, holderOf: (key?: PropertyKey) => object): object {
  const allowed = (key: PropertyKey): Indexable => {
    if (forbidden.has(key)) throw http2Error("NO_SOCKET_MANIPULATION");
    return holderOf(key) as Indexable;
  };
  return new Proxy(target, {
    get(_, key) {
      const holder = allowed(key);
      const value = holder[key];
      return typeof value === "function" && key !== "constructor" ? value.bind(holder) : value;
    },
    set: (_, key, value) => Reflect.set(allowed(key), key, value),
    has: (_, key) => key in holderOf(key),
    getPrototypeOf: () => Object.getPrototypeOf(holderOf()),
  });
}

export function sessionSocketView(session: Http2Session): object {
  const socket = (): Duplex => {
    if (!session._socket) throw http2Error("SOCKET_UNBOUND");
    return session._socket;
  };
  return view(session, SESSION_FORBIDDEN, (key) => (SESSION_OWN.has(key!) ? session : socket()));
}

export function streamSocketView(stream: Http2Stream): object {
  return (stream._socketView ??= view(stream, STREAM_FORBIDDEN, (key) => {
    if (STREAM_OWN.has(key!)) return stream;
    return (key === "setTimeout" ? stream.session : stream.session?._socket) ?? stream;
  }));
}
