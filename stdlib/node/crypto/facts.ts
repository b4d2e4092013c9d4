// OpenSSL's modes, none of which is on.
import { notImplemented } from "../../host/errors.ts";

export const getFips = (): number => 0;

export function setFips(isEnabled: unknown): void {
  if (isEnabled) throw notImplemented("FIPS mode");
}

export function secureHeapUsed(): object {
  return { total: 0, used: 0, utilization: NaN, min: 2 };
}
