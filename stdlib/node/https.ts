// node:https has no TLS under it. Packages make an agent as they load, so that works until it has to connect.
import { notImplemented } from "../host/errors.ts";
import { type AgentOptions, Agent as HttpAgent } from "./http/agent.ts";
import { constructorOf, initializeAs } from "./system/constructors.ts";

class AgentMethods extends HttpAgent {
  override createConnection(): never {
    throw notImplemented("https.Agent.prototype.createConnection");
  }
}

export const Agent = constructorOf(AgentMethods, function Agent(options?: AgentOptions): unknown {
  if (!(this instanceof AgentMethods)) return Reflect.construct(Agent, [options]);
  initializeAs(HttpAgent, this, options);
  this.defaultPort = 443;
  this.protocol = "https:";
});

export const globalAgent = new Agent({ keepAlive: true, scheduling: "lifo", timeout: 5000 });

export default { Agent, globalAgent };
