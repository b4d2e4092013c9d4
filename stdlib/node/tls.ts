// node:tls, over the system's OpenSSL.
export { convertALPNProtocols } from "./tls/alpn.ts";
export { connect } from "./tls/client.ts";
export { createSecureContext, getCiphers, SecureContext } from "./tls/context.ts";
export { checkServerIdentity } from "./tls/identity.ts";
export { CLIENT_RENEG_LIMIT, CLIENT_RENEG_WINDOW, default, getCertificateCompressionAlgorithms } from "./tls/module.ts";
export { DEFAULT_CIPHERS, DEFAULT_ECDH_CURVE, DEFAULT_MAX_VERSION, DEFAULT_MIN_VERSION } from "./tls/module.ts";
export { rootCertificates } from "./tls/root-certificates.ts";
export { getCACertificates, setDefaultCACertificates } from "./tls/roots.ts";
export { createServer, Server } from "./tls/server.ts";
export { TLSSocket } from "./tls/socket.ts";
