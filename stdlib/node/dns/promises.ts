// node:dns/promises.
import * as callbacks from "./lookup.ts";

export const { getDefaultResultOrder, setDefaultResultOrder } = callbacks;

export function lookup(hostname: string, options?: callbacks.Options | int): Promise<unknown> {
  const { promise, resolve, reject } = Promise.withResolvers();
  callbacks.lookup(hostname, options, (error: Error | null, address: string | callbacks.Address[], family: int) =>
    error ? reject(error) : resolve(typeof address === "string" ? { address, family } : address),
  );
  return promise;
}

export default { lookup, getDefaultResultOrder, setDefaultResultOrder };
