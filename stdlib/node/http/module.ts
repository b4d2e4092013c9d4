// The default export of node:http.
import { Agent, defaults, setGlobalProxyFromEnv } from "./agent.ts";
import { validateHeaderName, validateHeaderValue } from "./fields.ts";
import { IncomingMessage } from "./incoming.ts";
import { METHODS, STATUS_CODES } from "./names.ts";
import { OutgoingMessage } from "./outgoing.ts";
import { MAX_HEADER_SIZE } from "./parser.ts";
import { ClientRequest, get, request } from "./request.ts";
import { ServerResponse } from "./response.ts";
import { createServer, Server, serveHttp, setMaxIdleHTTPParsers } from "./server.ts";

export default {
  _connectionListener: serveHttp,
  METHODS,
  STATUS_CODES,
  Agent,
  ClientRequest,
  IncomingMessage,
  OutgoingMessage,
  Server,
  ServerResponse,
  createServer,
  validateHeaderName,
  validateHeaderValue,
  get,
  request,
  setMaxIdleHTTPParsers,
  setGlobalProxyFromEnv,
  maxHeaderSize: MAX_HEADER_SIZE,
  get globalAgent(): Agent {
    return defaults.agent;
  },
  set globalAgent(agent: Agent) {
    defaults.agent = agent;
  },
};
