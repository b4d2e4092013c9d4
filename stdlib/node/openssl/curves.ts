// Elliptic curves by name, and their points.
import { allocate, type Buffer } from "../buffer/buffer.ts";
import type { Resource } from "../foreign/memory.ts";
import { typeError } from "../internal/errors.ts";
import { check, own, quietly } from "./errors.ts";
import { lib } from "./libcrypto.ts";
import { bigintOf, numberBytes, ownNumber } from "./values.ts";

export enum PointForm {
  Compressed = 2,
  Uncompressed = 4,
  Hybrid = 6,
}

/** An `EC_builtin_curve` is this many 32-bit words, of which the first is the identifier. */
const LISTING_WORDS = 4;

export function curveNames(): string[] {
  const count = lib.EC_get_builtin_curves(null, 0);
  const listing = new Int32Array(count * LISTING_WORDS);
  lib.EC_get_builtin_curves(new Uint8Array(listing.buffer), count);
  return Array.from({ length: count }, (_, index) => lib.OBJ_nid2sn(listing[index * LISTING_WORDS])!).sort();
}

/** As in "P-256". */
export function nistName(curve: string): string | undefined {
  return lib.EC_curve_nid2nist(lib.OBJ_sn2nid(curve));
}

export class Curve {
  /** As in "prime256v1". */
  readonly name: string;
  readonly #group: Resource;

  constructor(name: string) {
    const nid = lib.EC_curve_nist2nid(name) || lib.OBJ_sn2nid(name);
    const group = quietly(lib.EC_GROUP_new_by_curve_name(nid));
    if (group === 0) throw typeError("ERR_CRYPTO_INVALID_CURVE", "Invalid EC curve name");
    this.#group = own(group, lib.EC_GROUP_free);
    this.name = lib.OBJ_nid2sn(nid)!;
  }

  get coordinateBytes(): int {
    return (lib.EC_GROUP_get_degree(this.#group) + 7) >> 3;
  }

  get order(): bigint {
    return bigintOf(numberBytes(lib.EC_GROUP_get0_order(this.#group)));
  }

  #encode(form: PointForm, place: (point: Resource) => int): Buffer | undefined {
    return own(lib.EC_POINT_new(this.#group), lib.EC_POINT_free).use((point) => {
      if (quietly(place(point)) <= 0) return undefined;
      const bytes = allocate(check(lib.EC_POINT_point2oct(this.#group, point, form, null, 0, null)));
      check(lib.EC_POINT_point2oct(this.#group, point, form, bytes, bytes.length, null));
      return bytes;
    });
  }

  /** Undefined unless the bytes are a point on the curve. */
  convert(bytes: Uint8Array, form: PointForm): Buffer | undefined {
    return this.#encode(form, (point) => lib.EC_POINT_oct2point(this.#group, point, bytes, bytes.length, null));
  }

  /** Undefined unless the scalar can be a private key. */
  publicPoint(scalar: Uint8Array): Buffer | undefined {
    const value = bigintOf(scalar);
    if (value === 0n || value >= this.order) return undefined;
    return ownNumber(scalar).use((number) =>
      this.#encode(PointForm.Uncompressed, (point) => lib.EC_POINT_mul(this.#group, point, number, null, null, null)),
    );
  }
}
