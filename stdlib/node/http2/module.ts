// The default export of node:http2.
import { connect } from "./client.ts";
import { constants } from "./constants.ts";
import { sensitiveHeaders } from "./headers.ts";
import { Http2ServerRequest } from "./request.ts";
import { Http2ServerResponse } from "./response.ts";
import { createSecureServer, createServer } from "./server.ts";
import { performServerHandshake } from "./server-session.ts";
import { getDefaultSettings, getPackedSettings, getUnpackedSettings } from "./settings.ts";

export default {
  connect,
  constants,
  createServer,
  createSecureServer,
  getDefaultSettings,
  getPackedSettings,
  getUnpackedSettings,
  performServerHandshake,
  sensitiveHeaders,
  Http2ServerRequest,
  Http2ServerResponse,
};
