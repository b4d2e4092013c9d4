// net.BlockList: sets of IP addresses. An IPv4 address counts as the IPv6 one that is mapped to it.
import { requireString } from "../../host/errors.ts";
import { customInspect } from "../../host/inspect/inspect.ts";
import { showAs } from "../../web/interface.ts";
import { integerIn, invalidValue, plainError } from "../internal/errors.ts";

const MAPPED_PREFIX = 0xffffn << 32n;
const KINDS = ["Address", "Subnet", "Range"];

interface Rule {
  readonly kind: string;
  readonly text: string;
  readonly first: bigint;
  readonly last: bigint;
}

function versionOf(family: unknown): int {
  requireString(family, "family");
  if (!/^ipv[46]$/i.test(family)) throw invalidValue("options.family", family);
  return Number(family.at(-1));
}

/** Undefined unless the text is an address of that version. */
function toNumber(address: unknown, version: int): bigint | undefined {
  requireString(address, "address");
  const bytes = new Uint8Array(16);
  if ($parseAddress(address, bytes) !== version) return undefined;
  return version === 4
    ? MAPPED_PREFIX | BigInt(`0x${$decodeHex(bytes, 0, 4)}`)
    : BigInt(`0x${$decodeHex(bytes, 0, 16)}`);
}

function requireAddress(address: unknown, version: int): bigint {
  const number = toNumber(address, version);
  if (number === undefined) throw plainError("ERR_INVALID_ADDRESS", "Invalid socket address");
  return number;
}

export class BlockList {
  readonly #rules: Rule[] = [];

  static isBlockList(value: unknown): boolean {
    return #rules in Object(value);
  }

  addAddress(address: string, family: unknown = "ipv4"): void {
    const version = versionOf(family);
    const number = requireAddress(address, version);
    this.#rules.push({ kind: "Address", text: `IPv${version} ${address}`, first: number, last: number });
  }

  addRange(start: string, end: string, family: unknown = "ipv4"): void {
    const version = versionOf(family);
    const [first, last] = [requireAddress(start, version), requireAddress(end, version)];
    if (first > last) throw invalidValue("start", start, "must come before end");
    this.#rules.push({ kind: "Range", text: `IPv${version} ${start}-${end}`, first, last });
  }

  addSubnet(network: string, prefix: unknown, family: unknown = "ipv4"): void {
    const version = versionOf(family);
    const number = requireAddress(network, version);
    const width = version === 4 ? 32 : 128;
    const hosts = (1n << BigInt(width - integerIn(prefix, "prefix", 0, width))) - 1n;
    const text = `IPv${version} ${network}/${prefix}`;
    this.#rules.push({ kind: "Subnet", text, first: number & ~hosts, last: number | hosts });
  }

  check(address: unknown, family: unknown = "ipv4"): boolean {
    const number = toNumber(address, versionOf(family));
    return number !== undefined && this.#rules.some(({ first, last }) => first <= number && number <= last);
  }

  get rules(): string[] {
    return KINDS.flatMap((kind) =>
      this.#rules.filter((rule) => rule.kind === kind).map(({ text }) => `${kind}: ${text}`),
    );
  }

  [customInspect](depth: number | null, options: object): string {
    return showAs(this, { rules: this.rules }, depth, options);
  }
}
