// Finding an algorithm by its name, and converting its parameters.
import { typeError } from "../../node/internal/errors.ts";
import {
  type Algorithm,
  type Dictionary,
  type MemberType,
  notSupported,
  type Operation,
  type Params,
} from "./algorithm.ts";
import { ciphers } from "./ciphers.ts";
import { curveAlgorithms } from "./curves.ts";
import { hashAlgorithms } from "./hashes.ts";
import { isObjectLike, toBytes, toKey, toUnsigned } from "./idl.ts";
import { latticeAlgorithms } from "./lattices.ts";
import { rsaAlgorithms } from "./rsa.ts";

const ALL = [...hashAlgorithms, ...ciphers, ...rsaAlgorithms, ...curveAlgorithms, ...latticeAlgorithms];
const byName = new Map(ALL.map((algorithm) => [algorithm.name.toUpperCase(), algorithm]));
const PREFIX = "Failed to normalize algorithm:";
const BITS = { octet: 8, short: 16, long: 32 };

export const algorithmNamed = (name: string): Algorithm => byName.get(name.toUpperCase())!;

function missing(type: string, member: string): Error {
  const message = `${PREFIX} passed algorithm cannot be converted to '${type}' because '${member}' is required in '${type}'.`;
  return typeError("ERR_MISSING_OPTION", message);
}

function convert(value: unknown, type: MemberType, subject: string): unknown {
  if (type === "bytes") return new Uint8Array(toBytes(value, subject));
  if (type === "hash") return normalize(value, "digest")[1];
  if (type === "key") return toKey(value, subject);
  return type === "string" ? `${value}` : toUnsigned(value, BITS[type], subject);
}

function readParams(given: Indexable, name: string, [type, members]: Dictionary): Params {
  const params: Indexable = { name };
  for (const [declared, memberType] of Object.entries(members)) {
    const member = declared.replace("?", "");
    const value = given[member];
    if (value !== undefined) params[member] = convert(value, memberType, `${PREFIX} ${member} in passed algorithm`);
    else if (member === declared) throw missing(type, member);
  }
  return params as unknown as Params;
}

/** The first of the operations that the algorithm has is the one meant. */
export function normalize(value: unknown, ...operations: Operation[]): [Algorithm, Params] {
  const given = isObjectLike(value) ? value : { name: `${value}` };
  const { name } = given;
  if (name === undefined) throw missing("Algorithm", "name");
  const algorithm = byName.get(`${name}`.replace(/[a-z]+/g, (letters) => letters.toUpperCase()));
  const dictionary = operations.map((operation) => algorithm?.operations[operation]).find(Boolean);
  if (!dictionary) throw notSupported("Unrecognized algorithm name");
  return [algorithm!, readParams(given, algorithm!.name, dictionary)];
}
