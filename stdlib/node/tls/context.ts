// `tls.createSecureContext`, and its options.
import { invalidType, requireString } from "../../host/errors.ts";
import { fromString } from "../buffer/buffer.ts";
import { bytesOf } from "../buffer/bytes.ts";
import { MAX_INT32 } from "../crypto/common.ts";
import { constants } from "../crypto/constants.ts";
import { invalidValue, plainError, requireIntegerIn, typeError } from "../internal/errors.ts";
import { check, clearErrors, operationFailed, own, quietly } from "../openssl/errors.ts";
import { itemsOf } from "../openssl/values.ts";
import { Control, ssl } from "./libssl.ts";
import { NativeContext, TICKET_KEY_BYTES } from "./native-context.ts";
import { settings } from "./settings.ts";

export const CONTEXT_OPTIONS = [
  "allowPartialTrustChain",
  "ca",
  "cert",
  "certificateCompression",
  "ciphers",
  "clientCertEngine",
  "crl",
  "dhparam",
  "ecdhCurve",
  "honorCipherOrder",
  "key",
  "maxVersion",
  "minVersion",
  "passphrase",
  "pfx",
  "privateKeyEngine",
  "privateKeyIdentifier",
  "secureOptions",
  "secureProtocol",
  "sessionIdContext",
  "sessionTimeout",
  "sigalgs",
  "ticketKeys",
] as const;

export type ContextOptions = Partial<Record<(typeof CONTEXT_OPTIONS)[number], unknown>>;

const VERSIONS = new Map<unknown, int>([
  ["TLSv1", constants.TLS1_VERSION],
  ["TLSv1.1", constants.TLS1_1_VERSION],
  ["TLSv1.2", constants.TLS1_2_VERSION],
  ["TLSv1.3", constants.TLS1_3_VERSION],
]);

const isGiven = (value: unknown): boolean => value !== undefined && value !== null;

function versionNumber(name: unknown, which: string): int {
  if (VERSIONS.has(name)) return VERSIONS.get(name)!;
  throw typeError(
    "ERR_TLS_INVALID_PROTOCOL_VERSION",
    `${JSON.stringify(name)} is not a valid ${which} TLS protocol version`,
  );
}

function versionRange({ secureProtocol, minVersion, maxVersion }: ContextOptions): [min: int, max: int] {
  const rival = minVersion ?? maxVersion;
  if (secureProtocol && isGiven(rival))
    throw typeError(
      "ERR_TLS_PROTOCOL_VERSION_CONFLICT",
      `TLS protocol version ${JSON.stringify(rival)} conflicts with secureProtocol ${JSON.stringify(secureProtocol)}`,
    );
  const min = versionNumber(minVersion ?? settings.DEFAULT_MIN_VERSION, "minimum");
  const max = versionNumber(maxVersion ?? settings.DEFAULT_MAX_VERSION, "maximum");
  if (!secureProtocol) return [min, max];
  const [, family = ""] = /^(.*?)(?:_server|_client)?_method$/.exec(`${secureProtocol}`) ?? [];
  const only = VERSIONS.get(family.replace("_", "."));
  if (only !== undefined && only !== constants.TLS1_3_VERSION) return [only, only];
  if (family === "TLS") return [0, constants.TLS1_3_VERSION];
  if (family === "SSLv23") return [min, constants.TLS1_2_VERSION];
  throw typeError(
    "ERR_TLS_INVALID_PROTOCOL_METHOD",
    /^SSLv[23]$/.test(family) ? `${family} methods disabled` : `Unknown method: ${secureProtocol}`,
  );
}

function material(value: unknown, name: string): Uint8Array {
  if (typeof value === "string" || ArrayBuffer.isView(value)) return bytesOf(value) ?? fromString(value as string);
  throw invalidType(`options.${name}`, "of type string or an instance of Buffer, TypedArray, or DataView", value);
}

/** Each of these options is one item or a list, and counts as absent if it is empty text or false. */
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : value ? [value] : []);

function textOption(value: unknown, name: string): string | undefined {
  if (isGiven(value)) requireString(value, `options.${name}`);
  return (value ?? undefined) as string | undefined;
}

/** Those of TLS 1.3 are set apart from the rest. */
function setCiphers(context: NativeContext, given: unknown, [min, max]: [int, int]): void {
  const names = (textOption(given, "ciphers") || settings.DEFAULT_CIPHERS).split(":").filter(Boolean);
  const isModern = (name: string): boolean => /^!?TLS_/.test(name);
  const [modern, older] = [names.filter(isModern).join(":"), names.filter((name) => !isModern(name)).join(":")];
  if (names.length === 0) throw invalidValue("options.ciphers", given);
  if (modern) check(ssl.SSL_CTX_set_ciphersuites(context, modern), "Failed to set ciphers");
  if (older) return void check(ssl.SSL_CTX_set_cipher_list(context, older), "Failed to set ciphers");
  quietly(ssl.SSL_CTX_set_cipher_list(context, ""));
  if (min < constants.TLS1_3_VERSION && max === constants.TLS1_3_VERSION) context.control(Control.MinVersion, max);
}

function setAlgorithms(
  context: NativeContext,
  { sigalgs, ecdhCurve = settings.DEFAULT_ECDH_CURVE, dhparam }: ContextOptions,
): void {
  if (textOption(sigalgs, "sigalgs") === "") throw invalidValue("options.sigalgs", sigalgs);
  if (sigalgs)
    check(context.control(Control.SignatureAlgorithms, 0, sigalgs as string), "Failed to set signature algorithms");
  requireString(ecdhCurve, "options.ecdhCurve");
  if (ecdhCurve !== "auto" && quietly(context.control(Control.Groups, 0, ecdhCurve)) !== 1)
    throw operationFailed("Failed to set ECDH curve");
  if (dhparam === "auto") context.control(Control.AutomaticDh, 1);
  else if (isGiven(dhparam)) context.setDHParam(material(dhparam, "dhparam"));
}

function setIdentity(context: NativeContext, { cert, key, pfx, passphrase }: ContextOptions): void {
  for (const chain of listOf(cert)) context.setCert(material(chain, "cert"));
  for (const item of listOf(key)) {
    const { pem = item, passphrase: secret = passphrase } = (Array.isArray(key) ? (item ?? {}) : {}) as Indexable;
    context.setKey(material(pem, "key"), textOption(secret, "passphrase"));
  }
  for (const item of listOf(pfx)) {
    const { buf = item, passphrase: secret = passphrase } = (item ?? {}) as Indexable;
    context.loadPKCS12(material(buf, "pfx"), secret);
  }
}

function setTrust(context: NativeContext, { ca, crl, allowPartialTrustChain }: ContextOptions): void {
  if (ca) context.forgetDefaultRoots();
  for (const item of listOf(ca)) context.addCACert(material(item, "ca"));
  if (allowPartialTrustChain) context.allowPartialChains();
  for (const item of listOf(crl)) context.addCRL(material(item, "crl"));
}

export function ticketKeysOf(keys: unknown, name: string): Uint8Array {
  if (!ArrayBuffer.isView(keys)) throw invalidType(name, "an instance of Buffer, TypedArray, or DataView", keys);
  if (keys.byteLength === TICKET_KEY_BYTES) return bytesOf(keys)!;
  throw invalidValue(name, keys.byteLength, "must be exactly 48 bytes: Session ticket keys must be a 48-byte buffer");
}

function setSessions(context: NativeContext, { sessionIdContext, sessionTimeout, ticketKeys }: ContextOptions): void {
  const scope = textOption(sessionIdContext, "sessionIdContext");
  if (scope) check(ssl.SSL_CTX_set_session_id_context(context, scope, $utf8Length(scope)));
  if (isGiven(ticketKeys)) context.setTicketKeys(ticketKeysOf(ticketKeys, "options.ticketKeys"));
  if (!isGiven(sessionTimeout)) return;
  requireIntegerIn(sessionTimeout, "options.sessionTimeout", 0, MAX_INT32);
  ssl.SSL_CTX_set_timeout(context, sessionTimeout);
}

function refuseUnsupported(options: ContextOptions): void {
  for (const name of ["privateKeyIdentifier", "privateKeyEngine", "clientCertEngine"] as const) {
    if (!isGiven(options[name])) continue;
    const engines = [options.privateKeyIdentifier, options.privateKeyEngine, options.clientCertEngine];
    const wrong = engines.find((value) => isGiven(value) && typeof value !== "string");
    if (wrong === undefined)
      throw plainError("ERR_CRYPTO_CUSTOM_ENGINE_NOT_SUPPORTED", `Custom engines are not supported: options.${name}`);
    if (wrong === options[name])
      throw invalidType(`options.${name}`, "of type string or one of null or undefined", wrong);
  }
  if (listOf(options.certificateCompression).length > 0)
    throw invalidValue("options.certificateCompression", options.certificateCompression, "is not supported");
}

export class SecureContext {
  readonly context: NativeContext;

  constructor(given?: ContextOptions) {
    const options = given || {};
    const versions = versionRange(options);
    refuseUnsupported(options);
    const context = (this.context = new NativeContext(...versions));
    const flags = options.secureOptions || 0;
    requireIntegerIn(flags, "secureOptions", Number.MIN_SAFE_INTEGER);
    // Flags that a program has joined with `|` may have become negative.
    context.setOptions(flags < 0 ? flags >>> 0 : flags);
    if (options.honorCipherOrder) context.setOptions(constants.SSL_OP_CIPHER_SERVER_PREFERENCE);
    setCiphers(context, options.ciphers, versions);
    setTrust(context, options);
    setAlgorithms(context, options);
    setIdentity(context, options);
    setSessions(context, options);
    clearErrors();
  }
}

export function createSecureContext(options?: ContextOptions): SecureContext {
  return new SecureContext(options);
}

settings.createSecureContext = createSecureContext;

export function nativeContextOf(value: unknown, name: string): NativeContext {
  const context = (value as SecureContext | undefined)?.context ?? value;
  if (context instanceof NativeContext) return context;
  throw typeError("ERR_TLS_INVALID_CONTEXT", `${name} must be a SecureContext`);
}

export function getCiphers(): string[] {
  const context = new NativeContext(0, 0);
  const listed = own(ssl.SSL_new(context), ssl.SSL_free).use((connection) =>
    itemsOf(ssl.SSL_get_ciphers(connection)).map((cipher) => ssl.SSL_CIPHER_get_name(cipher)!),
  );
  // TLS 1.3 has these too, but not by default.
  return [...listed, "TLS_AES_128_CCM_8_SHA256", "TLS_AES_128_CCM_SHA256"].map((name) => name.toLowerCase()).sort();
}
