// The default export of node:tls.
import { convertALPNProtocols } from "./alpn.ts";
import { connect } from "./client.ts";
import { getCiphers, SecureContext } from "./context.ts";
import { builtInRoots, getCACertificates, setDefaultCACertificates } from "./roots.ts";
import { createServer, Server } from "./server.ts";
import { settings } from "./settings.ts";
import { TLSSocket } from "./socket.ts";

export const getCertificateCompressionAlgorithms = (): string[] => [];

export const {
  CLIENT_RENEG_LIMIT,
  CLIENT_RENEG_WINDOW,
  DEFAULT_CIPHERS,
  DEFAULT_ECDH_CURVE,
  DEFAULT_MAX_VERSION,
  DEFAULT_MIN_VERSION,
} = settings;

Object.defineProperty(settings, "rootCertificates", { get: builtInRoots, enumerable: true });

export default Object.assign(settings, {
  connect,
  convertALPNProtocols,
  createServer,
  getCACertificates,
  getCertificateCompressionAlgorithms,
  getCiphers,
  SecureContext,
  Server,
  setDefaultCACertificates,
  TLSSocket,
});
