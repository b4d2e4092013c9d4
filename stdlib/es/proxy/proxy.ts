// The Proxy constructor (ECMA-262, 28.2).
import { Kind } from "../../../layout/kinds.ts";
import { typeError } from "../error/create.ts";
import { isArray, isObject, throwRequiresNew } from "../operations.ts";
import { ProxyMethods, revokedError } from "./methods.ts";
import { scriptedMethods } from "./scripted.ts";

export function isProxy(value: unknown): boolean {
  const kind = $kindOf(value);
  return kind === Kind.Proxy || kind === Kind.CallableProxy;
}

function methodsOf(proxy: object): ProxyMethods {
  return scriptedMethods(proxy) as ProxyMethods;
}

/** Null once the proxy is revoked. */
export function proxyHandler(proxy: object): object | null {
  return methodsOf(proxy).handler;
}

/** Null once the proxy is revoked. */
export function proxyTarget(proxy: object): object | null {
  return proxyHandler(proxy) === null ? null : methodsOf(proxy).backing;
}

export function isProxyOfArray(proxy: object): boolean {
  const target = proxyTarget(proxy);
  if (target === null) throw revokedError("IsArray");
  return isArray(target);
}

/** GetFunctionRealm. There is one realm, so all that remains of it is to refuse a revoked proxy. */
export function requireRealm(constructor: object): void {
  let inner: object | null | undefined = constructor;
  while (inner) inner = isProxy(inner) ? proxyTarget(inner) : $boundTarget(inner);
  if (inner === null) throw revokedError("getPrototypeOf");
}

function createProxy(target: unknown, handler: unknown): object {
  if (!isObject(target) || !isObject(handler))
    throw typeError("Cannot create proxy with a non-object as target or handler");
  return $createProxy(target, new ProxyMethods(target, handler));
}

function revoker(methods: ProxyMethods): () => void {
  return () => {
    methods.handler = null;
  };
}

export const ProxyConstructor: object = $builtinFunction({
  name: "Proxy",
  length: 2,
  call(): never {
    throwRequiresNew("Proxy");
  },
  construct: createProxy,
  properties: {
    revocable(target: unknown, handler: unknown): object {
      const proxy = createProxy(target, handler);
      return { proxy, revoke: revoker(methodsOf(proxy)) };
    },
  },
});
