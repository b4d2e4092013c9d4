// net.BlockList: sets of IP addresses. An IPv4 address counts as the IPv6 one that is mapped to it.
import { invalidType, requireString } from "../../host/errors.ts";
import { customInspect } from "../../host/inspect/inspect.ts";
import { kClone, showAs } from "../../web/interface.ts";
import { integerIn, invalidValue, requireArray } from "../internal/errors.ts";
import { addressBytes, isIP, kAddress, versionOf } from "./address.ts";

const MAPPED_PREFIX = 0xffffn << 32n;
const RULE = /^(Address|Subnet|Range): IPv([46]) ([^/-]+)(?:[/-](.+))?$/;

interface Address {
  readonly version: int;
  readonly text: string;
  readonly number: bigint;
}

interface Span {
  readonly first: bigint;
  readonly last: bigint;
}

/** The subnets and ranges are by their description. */
interface Rules {
  readonly addresses: Map<bigint, string>;
  readonly subnets: Map<string, Span>;
  readonly ranges: Map<string, Span>;
}

/** From text and its family, or from a SocketAddress. */
function toAddress(given: unknown, name: string, family: unknown): Address {
  const { address, family: ownFamily } = (given as { [kAddress]?: Indexable })?.[kAddress] ?? {
    address: given,
    family,
  };
  requireString(address, name);
  requireString(ownFamily, "family");
  const version = versionOf(ownFamily);
  const bytes = addressBytes(address, version);
  const number = BigInt(`0x${$decodeHex(bytes, 0, bytes.length)}`);
  return { version, text: $formatAddress(bytes), number: version === 4 ? MAPPED_PREFIX | number : number };
}

function toRange(start: unknown, end: unknown, family: unknown): [string, Span] {
  const [first, last] = [toAddress(start, "start", family), toAddress(end, "end", family)];
  return [`Range: IPv${first.version} ${first.text}-${last.text}`, { first: first.number, last: last.number }];
}

function toSubnet(network: unknown, prefix: unknown, family: unknown): [string, Span] {
  const { version, text, number } = toAddress(network, "network", family);
  const width = version === 4 ? 32 : 128;
  const hosts = (1n << BigInt(width - integerIn(prefix, "prefix", 0, width))) - 1n;
  return [`Subnet: IPv${version} ${text}/${prefix}`, { first: number & ~hosts, last: number | hosts }];
}

function fromCidr(cidr: unknown, name = "cidr"): [string, Span] {
  requireString(cidr, name);
  const slash = cidr.lastIndexOf("/");
  if (slash < 0) throw invalidValue("cidr", cidr, 'must contain a prefix length (e.g. "10.0.0.0/8")');
  const [network, prefix] = [cidr.slice(0, slash), cidr.slice(slash + 1)];
  if (!/^(?:0|-?[1-9]\d*)$/.test(prefix)) throw invalidValue("cidr", cidr, "prefix length must be a valid integer");
  return toSubnet(network, Number(prefix), network.includes(":") ? "ipv6" : "ipv4");
}

export class BlockList {
  static readonly PRIVATE_RANGES = Object.freeze(
    "10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 127.0.0.0/8 ::1/128 169.254.0.0/16 fe80::/10 fc00::/7".split(" "),
  );

  #rules: Rules = { addresses: new Map(), subnets: new Map(), ranges: new Map() };

  static isBlockList(value: unknown): boolean {
    return #rules in Object(value);
  }

  #add({ version, text, number }: Address): void {
    this.#rules.addresses.set(number, `Address: IPv${version} ${text}`);
  }

  addAddress(address: unknown, family: unknown = "ipv4"): void {
    this.#add(toAddress(address, "address", family));
  }

  addAddresses(addresses: unknown, family: unknown = "ipv4"): void {
    requireArray(addresses, "addresses");
    requireString(family, "family");
    for (const address of addresses.map((each, i) => toAddress(each, `addresses[${i}]`, family))) this.#add(address);
  }

  addRange(start: unknown, end: unknown, family: unknown = "ipv4"): void {
    const [text, span] = toRange(start, end, family);
    if (span.first > span.last) throw invalidValue("start", start, "must come before end");
    this.#rules.ranges.set(text, span);
  }

  addSubnet(network: unknown, prefix: unknown, family: unknown = "ipv4"): void {
    this.#rules.subnets.set(...toSubnet(network, prefix, family));
  }

  addCIDR(cidr: unknown): void {
    this.#rules.subnets.set(...fromCidr(cidr));
  }

  addCIDRs(cidrs: unknown): void {
    requireArray(cidrs, "cidrs");
    for (const subnet of cidrs.map((cidr, i) => fromCidr(cidr, `cidrs[${i}]`))) this.#rules.subnets.set(...subnet);
  }

  removeAddress(address: unknown, family: unknown = "ipv4"): void {
    this.#rules.addresses.delete(toAddress(address, "address", family).number);
  }

  removeRange(start: unknown, end: unknown, family: unknown = "ipv4"): void {
    this.#rules.ranges.delete(toRange(start, end, family)[0]);
  }

  removeSubnet(network: unknown, prefix: unknown, family: unknown = "ipv4"): void {
    this.#rules.subnets.delete(toSubnet(network, prefix, family)[0]);
  }

  removeCIDR(cidr: unknown): void {
    this.#rules.subnets.delete(fromCidr(cidr)[0]);
  }

  clear(): void {
    for (const rules of Object.values(this.#rules)) rules.clear();
  }

  check(address: unknown, family: unknown = "ipv4"): boolean {
    if (typeof address === "string") {
      requireString(family, "family");
      family = family.toLowerCase() === "ipv4" ? "ipv4" : "ipv6";
      if (family !== `ipv${isIP(address)}`) return false;
    }
    const { number } = toAddress(address, "address", family);
    const { addresses, subnets, ranges } = this.#rules;
    const isWithin = ({ first, last }: Span): boolean => first <= number && number <= last;
    return addresses.has(number) || subnets.values().some(isWithin) || ranges.values().some(isWithin);
  }

  /** The newest of each kind come first. */
  get rules(): string[] {
    const { addresses, subnets, ranges } = this.#rules;
    return [...ranges.keys(), ...subnets.keys(), ...addresses.values()].reverse();
  }

  get size(): int {
    const { addresses, subnets, ranges } = this.#rules;
    return addresses.size + subnets.size + ranges.size;
  }

  toJSON(): string[] {
    return this.rules;
  }

  fromJSON(data: unknown): void {
    const rules = typeof data === "string" ? JSON.parse(data) : data;
    if (!Array.isArray(rules) || rules.some((rule) => typeof rule !== "string"))
      throw invalidType("data", "of type string or string[]", data);
    for (const rule of rules) {
      const [, kind, version, first, second] = RULE.exec(rule) ?? [];
      if (kind === "Address") this.addAddress(first, `ipv${version}`);
      else if (kind === "Subnet") this.addSubnet(first, Number(second), `ipv${version}`);
      else if (kind === "Range") this.addRange(first, second, `ipv${version}`);
    }
  }

  /** A clone shares the rules. */
  [kClone](): BlockList {
    const clone = new BlockList();
    clone.#rules = this.#rules;
    return clone;
  }

  [customInspect](depth: number | null, options: object): string {
    return showAs(this, { rules: this.rules }, depth, options);
  }
}

export function optionalBlockList(value: BlockList | undefined): BlockList | undefined {
  if (value && !BlockList.isBlockList(value))
    throw invalidType("options.blockList", "an instance of net.BlockList", value);
  return value || undefined;
}

export function isBlocked(list: BlockList | undefined, address: string): boolean {
  return !!list?.check(address, `ipv${isIP(address)}`);
}
