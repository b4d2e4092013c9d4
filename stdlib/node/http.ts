// node:http. This is only a table, so that a program gets no more than the files whose names it imports.
export { Agent, globalAgent, setGlobalProxyFromEnv } from "./http/agent.ts";
export { validateHeaderName, validateHeaderValue } from "./http/fields.ts";
export { IncomingMessage } from "./http/incoming.ts";
export { default } from "./http/module.ts";
export { METHODS, STATUS_CODES } from "./http/names.ts";
export { OutgoingMessage } from "./http/outgoing.ts";
export { MAX_HEADER_SIZE as maxHeaderSize } from "./http/parser.ts";
export { ClientRequest, get, request } from "./http/request.ts";
export { ServerResponse } from "./http/response.ts";
export { createServer, Server, setMaxIdleHTTPParsers } from "./http/server.ts";
