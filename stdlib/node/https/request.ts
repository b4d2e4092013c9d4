// `https.request` and `https.get`.
import { ClientRequest } from "../http/request.ts";
import { isUrl } from "../url/file.ts";
import { defaultAgent } from "./agent.ts";

export function request(...args: unknown[]): ClientRequest {
  const target = typeof args[0] === "string" || isUrl(args[0]) ? args.splice(0, 1) : [];
  const options = typeof args[0] === "function" ? undefined : (args.shift() as object | undefined);
  return new ClientRequest(...target, { ...options, _defaultAgent: defaultAgent() }, args[0]);
}

export function get(...args: unknown[]): ClientRequest {
  return request(...args).end();
}
