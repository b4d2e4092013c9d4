// node:http2, over the system's nghttp2.
export { connect } from "./http2/client.ts";
export { constants } from "./http2/constants.ts";
export { sensitiveHeaders } from "./http2/headers.ts";
export { default } from "./http2/module.ts";
export { Http2ServerRequest } from "./http2/request.ts";
export { Http2ServerResponse } from "./http2/response.ts";
export { createSecureServer, createServer } from "./http2/server.ts";
export { performServerHandshake } from "./http2/server-session.ts";
export { getDefaultSettings, getPackedSettings, getUnpackedSettings } from "./http2/settings.ts";
