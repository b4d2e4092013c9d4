// The errors of node:http2.
import { plainError, rangeError, typeError } from "../internal/errors.ts";
import { constants } from "./constants.ts";
import { lib } from "./library.ts";

const MESSAGES = {
  CONNECT_AUTHORITY: ":authority header is required for CONNECT requests",
  CONNECT_PATH: "The :path header is forbidden for CONNECT requests",
  CONNECT_SCHEME: "The :scheme header is forbidden for CONNECT requests",
  GOAWAY_SESSION: "New streams cannot be created after receiving a GOAWAY",
  HEADERS_AFTER_RESPOND: "Cannot specify additional headers after response initiated",
  HEADERS_SENT: "Response has already been initiated.",
  INVALID_SESSION: "The session has been destroyed",
  INVALID_STREAM: "The stream has been destroyed",
  MAX_PENDING_SETTINGS_ACK: "Maximum number of pending settings acknowledgements",
  NESTED_PUSH: "A push stream cannot initiate another push stream.",
  NO_SOCKET_MANIPULATION: "HTTP/2 sockets should not be directly manipulated (e.g. read and written)",
  OUT_OF_STREAMS: "No stream ID is available because maximum stream ID has been reached",
  PING_CANCEL: "HTTP2 ping cancelled",
  PUSH_DISABLED: "HTTP/2 client has disabled push streams",
  SEND_FILE: "Directories cannot be sent",
  SEND_FILE_NOSEEK: "Offset or length can only be specified for regular files",
  SOCKET_BOUND: "The socket is already bound to an Http2Session",
  SOCKET_UNBOUND: "The socket has been disconnected from the Http2Session",
  STATUS_101: "HTTP status code 101 (Switching Protocols) is forbidden in HTTP/2",
  TOO_MANY_CUSTOM_SETTINGS: "Number of custom settings exceeds MAX_ADDITIONAL_SETTINGS",
  TOO_MANY_INVALID_FRAMES: "Too many invalid HTTP/2 frames",
  TRAILERS_ALREADY_SENT: "Trailing headers have already been sent",
  TRAILERS_NOT_READY: "Trailing headers cannot be sent until after the wantTrailers event is emitted",
};

export function http2Error(name: keyof typeof MESSAGES): Error {
  return plainError(`ERR_HTTP2_${name}`, MESSAGES[name]);
}

export function libraryError(errno: int): Error {
  return Object.assign(plainError("ERR_HTTP2_ERROR", lib.nghttp2_strerror(errno)!), { errno });
}

export function sessionError(code: int): Error {
  return plainError("ERR_HTTP2_SESSION_ERROR", `Session closed with error code ${code}`);
}

export function streamError(code: int): Error {
  const names = Object.keys(constants);
  const name = code <= constants.NGHTTP2_HTTP_1_1_REQUIRED ? names[names.indexOf("NGHTTP2_NO_ERROR") + code] : code;
  return plainError("ERR_HTTP2_STREAM_ERROR", `Stream closed with error code ${name}`);
}

export function streamCanceled(cause: Error | undefined): Error {
  const reason = typeof cause?.message === "string" ? ` (caused by: ${cause.message})` : "";
  return Object.assign(
    plainError("ERR_HTTP2_STREAM_CANCEL", `The pending stream has been canceled${reason}`),
    cause && { cause },
  );
}

export function invalidStatus(status: unknown): Error {
  return rangeError("ERR_HTTP2_STATUS_INVALID", `Invalid status code: ${status}`);
}

export function invalidPseudoHeader(name: string): Error {
  return typeError("ERR_HTTP2_INVALID_PSEUDOHEADER", `"${name}" is an invalid pseudoheader or is used incorrectly`);
}
