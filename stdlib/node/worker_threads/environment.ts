// SHARE_ENV. Each thread has an environment of its own, so those that share one announce their changes to one another.
import { scriptedMethods } from "../../es/proxy/scripted.ts";
import { changeVariable, isEnvironment } from "../../host/process/env.ts";
import { process } from "../../host/process/process.ts";
import { Mailbox } from "../../web/messages/mailbox.ts";
import { self } from "./self.ts";

type Change = [name: string, value: string | undefined];

const CHANGING_METHODS = ["define", "delete", "set"];
const READING_METHODS = ["get", "getOwn", "has", "ownKeys"];

let groupName: string | undefined;

export function joinSharedEnvironment(name: string, mailbox: Mailbox): void {
  groupName = name;
  mailbox.recipient = { onMessage: ({ value }) => changeVariable(...(value as Change)) };
  mailbox.setStarted(true);
  const { env } = process() as unknown as { env: object };
  if (!isEnvironment(env)) return;
  const methods = scriptedMethods(env) as unknown as Record<string, Callable>;
  for (const method of [...CHANGING_METHODS, ...READING_METHODS]) {
    const original = methods[method];
    methods[method] = (key, ...rest) => {
      for (let letter; (letter = mailbox.take());) mailbox.recipient!.onMessage(letter);
      const result = original.call(methods, key, ...rest);
      if (CHANGING_METHODS.includes(method) && typeof key === "string") mailbox.post([key, $getVariable(key)]);
      return result;
    };
  }
}

/** Gives the name of this thread's group, and a mailbox in it for a new worker. */
export function shareEnvironment(): [name: string, mailbox: Mailbox] {
  const name = groupName ?? `environment ${self.threadId}`;
  if (groupName === undefined) joinSharedEnvironment(name, Mailbox.broadcaster(name));
  return [name, Mailbox.broadcaster(name)];
}
