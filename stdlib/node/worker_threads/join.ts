// Turns a new process into the worker that its parent has described.
import { Attr } from "../../../layout/kinds.ts";
import { changeVariable } from "../../host/process/env.ts";
import { capture } from "../../host/process/exit.ts";
import { cpuUsage } from "../../host/process/figures.ts";
import { processObject } from "../../host/process/process.ts";
import { takeExecOptions } from "../../host/process/values.ts";
import { Mailbox } from "../../web/messages/mailbox.ts";
import { mailboxOf } from "../../web/messages/port.ts";
import { typeError } from "../internal/errors.ts";
import { joinSharedEnvironment } from "./environment.ts";
import { packError } from "./errors.ts";
import { listenOnInbox } from "./messaging.ts";
import { OwnStreams } from "./own-streams.ts";
import type { Briefing, Order, Report } from "./protocol.ts";
import { self } from "./self.ts";

const FOR_MAIN_THREAD = ["abort", "chdir", "initgroups", "setegid", "seteuid", "setgid", "setgroups", "setuid"];
const HANDLER_FAILED_STATUS = 7;

const process = processObject as Indexable & { umask(): int };

function unsupported(operation: string): Error {
  return typeError("ERR_WORKER_UNSUPPORTED_OPERATION", `${operation} is not supported in workers`);
}

function restrictProcess({ argv, facts, variables }: Briefing): void {
  const hasChannel = !!variables.NODE_CHANNEL_FD;
  for (const [name, value] of Object.entries(facts)) $defineData(process, name, value, Attr.Default);
  process.argv = [$executablePath(), ...argv];
  for (const name of hasChannel ? [...FOR_MAIN_THREAD, "send", "disconnect"] : FOR_MAIN_THREAD) {
    const refuse = (): never => {
      throw unsupported(`process.${name}()`);
    };
    // node:process assigns some of them when it is first imported.
    Object.defineProperty(process, name, { get: () => refuse, set() {}, enumerable: true, configurable: true });
    Object.assign(refuse, { disabled: true });
  }
  for (const name of hasChannel ? ["channel", "connected"] : []) {
    const get = (): never => {
      throw unsupported(`process.${name}`);
    };
    Object.defineProperty(process, name, { get, configurable: true });
  }
  const { umask } = process;
  process.umask = (mask?: unknown): int => {
    if (mask !== undefined) throw unsupported("Setting process.umask()");
    return umask();
  };
}

/** The process was started with its parent's, which it needs in order to start at all. */
function replaceEnvironment({ variables, sharedEnvironment }: Briefing): void {
  for (const name of $variableNames()) if (!Object.hasOwn(variables, name)) changeVariable(name, undefined);
  for (const [name, value] of Object.entries(variables)) if ($getVariable(name) !== value) changeVariable(name, value);
  takeExecOptions();
  if (sharedEnvironment) joinSharedEnvironment(sharedEnvironment[0], mailboxOf(sharedEnvironment[1]));
}

/** `identity` is what `$startThread` left in the environment. Gives the name of the entry to run. */
export function joinParent(identity: string): string {
  const [descriptor, id, port] = identity.split(" ").map(Number);
  $joinThreads(descriptor, id);
  const control = new Mailbox(port);
  const report = (news: Report): void => control.post(news);
  capture.divertFatal = (error, status) => {
    report({ type: "error", error: packError(error) });
    return $exit(status === HANDLER_FAILED_STATUS ? 1 : status);
  };
  const briefing = control.take()!.value as Briefing;
  Object.assign(self, briefing.self);
  replaceEnvironment(briefing);
  restrictProcess(briefing);
  listenOnInbox(mailboxOf(briefing.inbox));
  const streams = new OwnStreams(control, briefing.hasInput);
  const obey = (order: Order): void => {
    if (order.type === "input") streams.receiveInput(order.chunk);
    else if (order.type === "room") streams.receiveRoom(order.fd);
    else report({ type: "answer", value: cpuUsage(undefined) });
  };
  control.recipient = { onMessage: ({ value }) => obey(value as Order) };
  control.setStarted(true);
  report({ type: "online" });
  return briefing.entry;
}
