// What OpenSSL calls during a handshake. Each call concerns the connection that is running, so nothing is looked up.
import { type Buffer, fromString } from "../buffer/buffer.ts";
import { CallbackScope } from "../foreign/callbacks.ts";
import { bytesAt, first, INT, type Resource, second, textAt, WORD } from "../foreign/memory.ts";
import { check, quietly } from "../openssl/errors.ts";
import { decoding, encoded } from "../openssl/values.ts";
import { protocolsIn } from "./alpn.ts";
import { Control, ssl, trust } from "./libssl.ts";

/** A method that gives false has OpenSSL stop, and ask again when it is next run. */
export interface Hooks {
  readonly isServer: boolean;
  onHandshakeStart(): void;
  onHandshakeDone(): void;
  onKeyLog(line: Buffer): void;
  readonly wantsSessions: boolean;
  onNewSession(id: Buffer, session: Buffer): void;
  /** The id is of a session that the client wants to resume, and has no ticket for. */
  onClientHello(sessionId: Buffer): boolean;
  takeStoredSession(): Uint8Array | undefined;
  onCertificateNeeded(): boolean;
  /** Null refuses them all, and undefined ignores the offer. */
  chooseProtocol(offered: string[]): string | null | undefined;
  takeStatusResponse(): Uint8Array | undefined;
  onStatusResponse(response: Buffer | null): void;
  /** A server gets the client's identity, and a client the server's hint. */
  findSharedKey(name: string | null, maxKey: int, maxIdentity: int): { psk: Uint8Array; identity: string } | undefined;
  onThrow(error: unknown): void;
}

const HANDSHAKE_START = 0x10;
const HANDSHAKE_DONE = 0x20;
const TICKET_EXTENSION = 35;
const RETRY = -1;

/** The answers to an extension. */
enum Extension {
  Ok = 0,
  Fatal = 2,
  Ignored = 3,
}

export const scope = new CallbackScope<Hooks>((hooks, error) => hooks.onThrow(error));

export function readSession(bytes: Uint8Array): int {
  return decoding(bytes, (pointer, length) => ssl.d2i_SSL_SESSION(null, pointer, length));
}

export const onProgress = scope.callback(0, (hooks, connection, where) => {
  if (where & HANDSHAKE_START) hooks.onHandshakeStart();
  if (where & HANDSHAKE_DONE && !ssl.SSL_renegotiate_pending(connection)) hooks.onHandshakeDone();
});

/** The handshake goes on whatever is wrong with a certificate. The result is kept, and judged when it is over. */
export const acceptForNow = scope.callback(1, () => 1);

export const onKeyLog = scope.callback(0, (hooks, _, line) => hooks.onKeyLog(fromString(`${textAt(line)}\n`)));

const onNewSession = scope.callback(0, (hooks, _, session) => {
  if (!hooks.wantsSessions) return;
  const id = bytesAt(ssl.SSL_SESSION_get_id(session, first), first.int);
  hooks.onNewSession(id, encoded(ssl.i2d_SSL_SESSION, session));
});

const onSessionWanted = scope.callback(0, (hooks, _connection, _id, _length, copies) => {
  const bytes = hooks.takeStoredSession();
  $storeForeign(copies, INT, 0);
  return bytes ? quietly(readSession(bytes)) : 0;
});

const onClientHello = scope.callback(0, (hooks, connection) => {
  const hasTicket = ssl.SSL_client_hello_get0_ext(connection, TICKET_EXTENSION, first, second) === 1 && second.word > 0;
  const length = hasTicket ? 0 : ssl.SSL_client_hello_get0_session_id(connection, first);
  return length === 0 || hooks.onClientHello(bytesAt(first.word, length)) ? 1 : RETRY;
});

const onServerName = scope.callback(Extension.Ok, () => Extension.Ok);

const onCertificateNeeded = scope.callback(0, (hooks) => (!hooks.isServer || hooks.onCertificateNeeded() ? 1 : RETRY));

const onProtocols = scope.callback(Extension.Fatal, (hooks, _, chosen, chosenLength, list, listLength) => {
  const offered = protocolsIn(bytesAt(list, listLength | 0));
  const name = hooks.chooseProtocol([...offered.keys()]);
  if (name === undefined || name === null) return name === null ? Extension.Fatal : Extension.Ignored;
  $storeForeign(chosen, WORD, list + offered.get(name)!);
  $copyToForeign(chosenLength, Uint8Array.of(name.length));
  return Extension.Ok;
});

const onStatus = scope.callback(Extension.Fatal, (hooks, connection) => {
  if (!hooks.isServer) {
    const length = ssl.SSL_ctrl(connection, Control.GetStatusResponse, 0, first.holding(0));
    hooks.onStatusResponse(first.word === 0 ? null : bytesAt(first.word, length));
    return 1;
  }
  const response = hooks.takeStatusResponse();
  if (!response?.length) return Extension.Ignored;
  const copy = check(trust.CRYPTO_malloc(response.length, "", 0));
  $copyToForeign(copy, response);
  ssl.SSL_ctrl(connection, Control.SetStatusResponse, response.length, copy);
  return Extension.Ok;
});

export const onServerKeyWanted = scope.callback(0, (hooks, _, identity, key, maxKey) => {
  const found = hooks.findSharedKey(textAt(identity) ?? "", maxKey | 0, 0);
  if (found) $copyToForeign(key, found.psk);
  return found?.psk.length;
});

export const onClientKeyWanted = scope.callback(0, (hooks, _, hint, identity, maxIdentity, key, maxKey) => {
  const found = hooks.findSharedKey(textAt(hint) ?? null, maxKey | 0, maxIdentity | 0);
  if (!found) return 0;
  $copyToForeign(identity, fromString(`${found.identity}\0`));
  $copyToForeign(key, found.psk);
  return found.psk.length;
});

export function installCallbacks(context: Resource): void {
  ssl.SSL_CTX_sess_set_new_cb(context, onNewSession());
  ssl.SSL_CTX_sess_set_get_cb(context, onSessionWanted());
  ssl.SSL_CTX_set_client_hello_cb(context, onClientHello(), null);
  ssl.SSL_CTX_set_cert_cb(context, onCertificateNeeded(), null);
  ssl.SSL_CTX_set_alpn_select_cb(context, onProtocols(), null);
  ssl.SSL_CTX_callback_ctrl(context, Control.ServerNameCallback, onServerName());
  ssl.SSL_CTX_callback_ctrl(context, Control.StatusCallback, onStatus());
}
