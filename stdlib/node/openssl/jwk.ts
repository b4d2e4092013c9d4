// Asymmetric keys as JSON Web Keys (RFC 7518, RFC 8037, and the type AKP), and as the bare numbers in them.
import { requireString } from "../../host/errors.ts";
import { Buffer, fromString } from "../buffer/buffer.ts";
import { invalidValue, plainError, typeError } from "../internal/errors.ts";
import { Curve, PointForm } from "./curves.ts";
import { operationFailed } from "./errors.ts";
import { keyFromBytes, keyFromParts, type Pkey, postQuantumKey, Selection } from "./pkey.ts";
import { hasSeed, postQuantumName } from "./post-quantum.ts";
import { bigintOf } from "./values.ts";

export type Jwk = Record<string, unknown>;

const RSA_PUBLIC = { n: "n", e: "e" };
const RSA_PRIVATE = {
  ...RSA_PUBLIC,
  d: "d",
  p: "rsa-factor1",
  q: "rsa-factor2",
  dp: "rsa-exponent1",
  dq: "rsa-exponent2",
  qi: "rsa-coefficient1",
};
export const JWK_CURVES = new Map([
  ["prime256v1", "P-256"],
  ["secp256k1", "secp256k1"],
  ["secp384r1", "P-384"],
  ["secp521r1", "P-521"],
]);
const OCTET_CURVES = ["Ed25519", "Ed448", "X25519", "X448"];

const textOf = (bytes: Buffer): string => bytes.toString("base64url");

export function octetCurveOf(type: string | undefined): string | undefined {
  return OCTET_CURVES.find((name) => name.toLowerCase() === type);
}

function curveOf(key: Pkey): Curve {
  return new Curve(key.text("group") ?? "");
}

export function rawPublicKey(key: Pkey, form = PointForm.Uncompressed): Buffer {
  return key.type === "ec" ? curveOf(key).convert(key.octets("pub"), form)! : key.octets("pub");
}

function seedOf(key: Pkey): Buffer {
  try {
    return key.octets("seed");
  } catch {
    throw operationFailed("key does not have an available seed");
  }
}

export function rawPrivateKey(key: Pkey): Buffer {
  if (hasSeed(key.type)) return seedOf(key);
  return key.type === "ec" ? key.number("priv", (key.bits + 7) >> 3) : key.octets("priv");
}

/** Undefined if the point is not on the curve, or is not that of the scalar. */
export function curveKey(curve: Curve, point: Uint8Array | undefined, scalar?: Uint8Array): Pkey | undefined {
  const given = point && curve.convert(point, PointForm.Uncompressed);
  const pub = scalar ? curve.publicPoint(scalar) : given;
  if (!pub || pub.length === 1 || (point && !given?.equals(pub))) return undefined;
  const selection = scalar ? Selection.KeyPair : Selection.PublicKey;
  return keyFromParts("EC", selection, { group: curve.name, pub, priv: scalar && bigintOf(scalar) });
}

function curveJwk(key: Pkey, isPrivate: boolean): Jwk {
  const name = key.text("group");
  const crv = JWK_CURVES.get(name!);
  if (!crv) throw plainError("ERR_CRYPTO_JWK_UNSUPPORTED_CURVE", `Unsupported JWK EC curve: ${name}.`);
  const size = (key.bits + 7) >> 3;
  const jwk = { kty: "EC", x: textOf(key.number("qx", size)), y: textOf(key.number("qy", size)), crv };
  return isPrivate ? { ...jwk, d: textOf(rawPrivateKey(key)) } : jwk;
}

export function writeJwk(key: Pkey, isPrivate: boolean): Jwk {
  if (key.type === "ec") return curveJwk(key, isPrivate);
  if (key.type === "rsa") {
    const members = Object.entries(isPrivate ? RSA_PRIVATE : RSA_PUBLIC);
    return { kty: "RSA", ...Object.fromEntries(members.map(([member, name]) => [member, textOf(key.number(name))])) };
  }
  const alg = postQuantumName(key.type);
  if (alg) {
    const jwk = { kty: "AKP", alg, pub: textOf(rawPublicKey(key)) };
    return isPrivate ? { ...jwk, priv: textOf(rawPrivateKey(key)) } : jwk;
  }
  const crv = octetCurveOf(key.type);
  if (!crv) throw plainError("ERR_CRYPTO_JWK_UNSUPPORTED_KEY_TYPE", "Unsupported JWK Key Type.");
  const jwk = { kty: "OKP", crv, x: textOf(rawPublicKey(key)) };
  return isPrivate ? { ...jwk, d: textOf(rawPrivateKey(key)) } : jwk;
}

function member(jwk: Jwk, name: string): Buffer {
  const text = jwk[name];
  requireString(text, `key.${name}`);
  return fromString(text, "base64url");
}

function oneOf(jwk: Jwk, name: string, choices: string[]): string {
  const value = jwk[name];
  if (choices.includes(value as string)) return value as string;
  throw invalidValue(`key.${name}`, value, `must be one of: ${choices.map((each) => `'${each}'`).join(", ")}`);
}

function readCurveJwk(jwk: Jwk, isPrivate: boolean): Pkey | undefined {
  const curve = new Curve(oneOf(jwk, "crv", [...JWK_CURVES.values()]));
  const digits = ["x", "y"].map((name) =>
    bigintOf(member(jwk, name))
      .toString(16)
      .padStart(2 * curve.coordinateBytes, "0"),
  );
  return curveKey(curve, fromString(`04${digits.join("")}`, "hex"), isPrivate ? member(jwk, "d") : undefined);
}

function readOctetJwk(jwk: Jwk, isPrivate: boolean): Pkey | undefined {
  const [crv, x] = [oneOf(jwk, "crv", OCTET_CURVES), member(jwk, "x")];
  const bytes = isPrivate ? member(jwk, "d") : x;
  try {
    const key = keyFromBytes(crv, bytes, isPrivate);
    return Buffer.compare(rawPublicKey(key), x) === 0 ? key : undefined;
  } catch {
    return undefined;
  }
}

function readPostQuantumJwk(jwk: Jwk, isPrivate: boolean): Pkey | undefined {
  const type = typeof jwk.alg === "string" ? jwk.alg.toLowerCase() : "";
  if (!type || postQuantumName(type) !== jwk.alg)
    throw typeError("ERR_CRYPTO_INVALID_JWK", 'Unsupported JWK AKP "alg"');
  if (typeof jwk.pub !== "string") return undefined;
  if (!isPrivate) return postQuantumKey(type, "pub", member(jwk, "pub"));
  if (typeof jwk.priv !== "string")
    throw typeError("ERR_CRYPTO_INVALID_JWK", "JWK does not contain private key material");
  const key = postQuantumKey(type, hasSeed(type) ? "seed" : "priv", member(jwk, "priv"));
  return key && rawPublicKey(key).equals(member(jwk, "pub")) ? key : undefined;
}

export function readJwk(jwk: Jwk, isPrivate: boolean): Pkey {
  const kty = oneOf(jwk, "kty", ["RSA", "EC", "OKP", "AKP"]);
  if (kty === "RSA") {
    const parts = Object.entries(isPrivate ? RSA_PRIVATE : RSA_PUBLIC).map(([own, name]) => [
      name,
      bigintOf(member(jwk, own)),
    ]);
    return keyFromParts("RSA", isPrivate ? Selection.KeyPair : Selection.PublicKey, Object.fromEntries(parts));
  }
  const read = kty === "EC" ? readCurveJwk : kty === "OKP" ? readOctetJwk : readPostQuantumJwk;
  const key = read(jwk, isPrivate);
  if (!key) throw typeError("ERR_CRYPTO_INVALID_JWK", `Invalid JWK ${kty} key`);
  return key;
}
