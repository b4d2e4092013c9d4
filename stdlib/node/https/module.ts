// The default export of node:https.
import { Agent, current, defaultAgent } from "./agent.ts";
import { get, request } from "./request.ts";
import { createServer, Server } from "./server.ts";

export default {
  Agent,
  Server,
  createServer,
  get,
  request,
  get globalAgent(): Agent {
    return defaultAgent();
  },
  set globalAgent(agent: Agent) {
    defaultAgent();
    current.agent = agent;
  },
};
