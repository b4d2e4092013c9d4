declare module "punycode/punycode.es6.js" {
  const punycode: Indexable;
  export default punycode;
}

declare module "dns-packet" {
  export interface Answer {
    name: string;
    type: string;
    class: string;
    ttl: number;
    // oxlint-disable-next-line typescript/no-explicit-any -- each type of record has data of its own form
    data: any;
  }
  export interface Packet {
    type: "query" | "response";
    id: number;
    flags: number;
    flag_tc?: boolean;
    questions: { name: string; type: string }[];
    answers?: Answer[];
  }
  const codec: { RECURSION_DESIRED: number; encode(packet: Packet): Uint8Array; decode(bytes: Uint8Array): Packet };
  export default codec;
}

declare module "tiny-inflate" {
  export default function inflate(packed: Uint8Array, into: Uint8Array): Uint8Array;
}
