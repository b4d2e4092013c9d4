// The types of key of FIPS 203, 204 and 205, which OpenSSL has from version 3.5.
import { plainError } from "../internal/errors.ts";
import { lib } from "./libcrypto.ts";

const FIRST_VERSION = 0x30500000;
const HASH_BASED_SETS = ["128f", "128s", "192f", "192s", "256f", "256s"];

/** As OpenSSL and a JWK spell them. */
const NAMES = [
  ...[44, 65, 87].map((set) => `ML-DSA-${set}`),
  ...[512, 768, 1024].map((set) => `ML-KEM-${set}`),
  ...["SHA2", "SHAKE"].flatMap((hash) => HASH_BASED_SETS.map((set) => `SLH-DSA-${hash}-${set}`)),
];

/** `type` is Node's, in lower case. */
export function postQuantumName(type: string | undefined): string | undefined {
  return NAMES.find((name) => name.toLowerCase() === type);
}

/** The private part of such a key is kept and exchanged as the seed that it grows from. */
export function hasSeed(type: string | undefined): boolean {
  return !!postQuantumName(type)?.startsWith("ML-");
}

export const hasPostQuantum = (): boolean => lib.OpenSSL_version_num() >= FIRST_VERSION;

export function requirePostQuantum(type: string): void {
  if (hasPostQuantum()) return;
  throw plainError("ERR_MISSING_LIBRARY", `Keys of type ${type} need OpenSSL 3.5, and this libcrypto.so.3 is older`);
}
