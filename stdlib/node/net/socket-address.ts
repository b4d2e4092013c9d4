// net.SocketAddress: an IP address and a port, checked and in their usual spelling.
import { requireString } from "../../host/errors.ts";
import { customInspect } from "../../host/inspect/inspect.ts";
import { kClone, showAs } from "../../web/interface.ts";
import { URL } from "../../web/url/url.ts";
import { integerIn, invalidValue, requireObject } from "../internal/errors.ts";
import { addressBytes, kAddress, toPort, versionOf } from "./address.ts";

const FLOW_LABEL_MASK = 0xfffff;

interface Fields {
  address: string;
  port: int;
  family: string;
  flowlabel: int;
}

export class SocketAddress {
  readonly #fields: Fields;

  constructor(options: Partial<Fields> = {}) {
    requireObject(options, "options");
    const { family = "ipv4", port = 0, flowlabel = 0 } = options;
    if (typeof family !== "string") throw invalidValue("options.family", family);
    const version = versionOf(family);
    const { address = version === 4 ? "127.0.0.1" : "::" } = options;
    requireString(address, "options.address");
    const checkedPort = toPort(port, "options.port");
    const label = integerIn(flowlabel, "options.flowlabel", 0, 2 ** 32 - 1) & FLOW_LABEL_MASK;
    const text = $formatAddress(addressBytes(address, version));
    this.#fields = { address: text, port: checkedPort, family: `ipv${version}`, flowlabel: version === 6 ? label : 0 };
  }

  static isSocketAddress(value: unknown): boolean {
    return #fields in Object(value);
  }

  static parse(input: string): SocketAddress | undefined {
    requireString(input, "input");
    // The URL parser drops the port of its scheme.
    const [url, port] = [URL.parse(`http://${input}`), Number(URL.parse(`tcp://${input}`)?.port)];
    const address = url?.hostname.replace(/^\[|\]$/g, "");
    try {
      return url ? new SocketAddress({ address, port, family: address!.includes(":") ? "ipv6" : "ipv4" }) : undefined;
    } catch {
      return undefined;
    }
  }

  get address(): string {
    return this.#fields.address;
  }

  get port(): int {
    return this.#fields.port;
  }

  get family(): string {
    return this.#fields.family;
  }

  get flowlabel(): int {
    return this.#fields.flowlabel;
  }

  toJSON(): Fields {
    return { ...this.#fields };
  }

  get [kAddress](): Fields {
    return this.#fields;
  }

  [kClone](): SocketAddress {
    return new SocketAddress(this.#fields);
  }

  [customInspect](depth: number | null, options: object): string {
    return showAs(this, this.toJSON(), depth, options);
  }
}
