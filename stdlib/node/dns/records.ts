// The records of a reply, in the forms that Node gives them.
import type { Answer } from "dns-packet";
import type { Buffer } from "../buffer/buffer.ts";
import { canonicalAddress } from "./servers.ts";

/** The root's name is empty. */
const nameOf = (name: string): string => (name === "." ? "" : name);
const addressOf = ({ data, ttl }: Answer): object => ({ address: canonicalAddress(data), ttl });
const textsOf = ({ data }: Answer): string[] => data.map((text: Buffer) => text.toString("latin1"));
const targetOf = ({ data }: Answer): string => nameOf(data);

/** In the order in which `resolveAny` lists them. */
export const READERS: Record<string, (answer: Answer) => unknown> = {
  A: addressOf,
  CNAME: targetOf,
  AAAA: addressOf,
  MX: ({ data }) => ({ exchange: nameOf(data.exchange), priority: data.preference, type: "MX" }),
  NS: targetOf,
  TXT: textsOf,
  SRV: ({ data }) => ({
    name: nameOf(data.target),
    port: data.port,
    priority: data.priority,
    weight: data.weight,
    type: "SRV",
  }),
  PTR: targetOf,
  NAPTR: ({ data }) => ({
    flags: data.flags,
    service: data.services,
    regexp: data.regexp,
    replacement: nameOf(data.replacement),
    order: data.order,
    preference: data.preference,
  }),
  SOA: ({ data }) => ({
    nsname: nameOf(data.mname),
    hostmaster: nameOf(data.rname),
    serial: data.serial,
    refresh: data.refresh,
    retry: data.retry,
    expire: data.expire,
    minttl: data.minimum,
  }),
  TLSA: ({ data }) => ({
    certUsage: data.usage,
    selector: data.selector,
    match: data.matchingType,
    data: new Uint8Array(data.certificate).buffer,
  }),
  CAA: ({ data }) => ({ critical: data.flags, type: "CAA", [data.tag]: data.value }),
};

export function readRecords(answers: Answer[], type: string): unknown[] {
  if (type === "ANY")
    return Object.keys(READERS).flatMap((each) => readRecords(answers, each).map((record) => withType(record, each)));
  const aliasTtl = Math.min(...answers.filter((answer) => answer.type === "CNAME").map(({ ttl }) => ttl));
  const matching = answers.filter((answer) => answer.type === type && answer.class === "IN");
  // An address lasts no longer than the aliases that led to it.
  return matching.map((answer) => READERS[type]({ ...answer, ttl: Math.min(answer.ttl, aliasTtl) }));
}

function withType(record: unknown, type: string): object {
  if (typeof record === "string") return { value: record, type };
  return Array.isArray(record) ? { entries: record, type } : { ...(record as object), type };
}
