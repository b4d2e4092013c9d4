// The forms of `lookup` and `lookupService` that give promises.
import { missingArguments } from "../internal/errors.ts";
import { PROMISIFIED } from "../util/promisified.ts";
import * as callbacks from "./lookup.ts";

export function lookup(hostname: string, options?: callbacks.Options | int): Promise<unknown> {
  const { promise, resolve, reject } = Promise.withResolvers();
  callbacks.lookup(hostname, options, (error: Error | null, address: string | callbacks.Address[], family: int) =>
    error ? reject(error) : resolve(typeof address === "string" ? { address, family } : address),
  );
  return promise;
}

export function lookupService(address: string, port: unknown): Promise<unknown> {
  if (arguments.length < 2) throw missingArguments('"address" and "port" arguments');
  const { promise, resolve, reject } = Promise.withResolvers();
  callbacks.lookupService(address, port, (error: Error | null, hostname: string, service: string) =>
    error ? reject(error) : resolve({ hostname, service }),
  );
  return promise;
}

Object.defineProperty(callbacks.lookup, PROMISIFIED, { value: lookup });
Object.defineProperty(callbacks.lookupService, PROMISIFIED, { value: lookupService });

/** The forms with callbacks, once `util.promisify` can find these from them. */
export const { lookup: callbackLookup, lookupService: callbackLookupService } = callbacks;
