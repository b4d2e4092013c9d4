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

declare module "@exodus/bytes/multi-byte.js" {
  export function createMultibyteDecoder(
    encoding: string,
    isLoose: boolean,
  ): (bytes: Uint8Array, hasMore: boolean) => string;
}

// The package's own declarations lack the options.
declare module "urlpattern-polyfill/urlpattern" {
  type Input = string | Record<string, string>;
  export class URLPattern {
    constructor(input: Input, ...baseAndOptions: (string | { ignoreCase: boolean })[]);
    exec(input: Input, base?: string): object | null;
    readonly [component: string]: unknown;
  }
}
