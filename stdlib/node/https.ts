// node:https.
export { Agent, globalAgent } from "./https/agent.ts";
export { default } from "./https/module.ts";
export { get, request } from "./https/request.ts";
export { createServer, Server } from "./https/server.ts";
