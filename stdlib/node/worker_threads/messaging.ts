// `postMessageToThread`. Each thread listens under a name of its own.
import { outOfRange } from "../../host/errors.ts";
import { setTimeout } from "../../host/loop/timeouts.ts";
import { emitOnProcess } from "../../host/process/process.ts";
import { Mailbox } from "../../web/messages/mailbox.ts";
import { MessageChannel, mailboxOf, type MessagePort, toTransferList } from "../../web/messages/port.ts";
import { plainError, requireNumber } from "../internal/errors.ts";
import { self } from "./self.ts";

const FAILURES = {
  SAME_THREAD: "Cannot sent a message to the same thread",
  FAILED: "The destination thread refused or failed to receive the message",
  ERRORED: "The destination thread threw an error while processing the message",
  TIMEOUT: "Sending a message to another thread timed out",
};

type Failure = keyof typeof FAILURES;

interface Note {
  value: unknown;
  source: int;
  reply: MessagePort;
}

function failure(name: Failure): Error {
  return plainError(`ERR_WORKER_MESSAGING_${name}`, FAILURES[name]);
}

function receive({ value, source, reply }: Note): void {
  let outcome: Failure | undefined;
  try {
    if (!emitOnProcess("workerMessage", [value, source])) outcome = "FAILED";
  } catch {
    outcome = "ERRORED";
  }
  reply.postMessage(outcome);
  reply.close();
}

export function openInbox(threadId: int): Mailbox {
  return Mailbox.broadcaster(`thread ${threadId}`);
}

export function listenOnInbox(inbox: Mailbox): void {
  inbox.recipient = { onMessage: ({ value }) => receive(value as Note) };
  inbox.setStarted(true);
}

export async function postMessageToThread(
  threadId: int,
  value: unknown,
  list?: unknown,
  timeout?: unknown,
): Promise<void> {
  if (typeof list === "number" && timeout === undefined) [list, timeout] = [[], list];
  if (timeout !== undefined) requireNumber(timeout, "timeout");
  if (timeout !== undefined && !(timeout >= 0)) throw outOfRange("timeout", ">= 0", timeout);
  if (threadId === self.threadId) throw failure("SAME_THREAD");
  const transfer = toTransferList(list);
  const { port1: answers, port2: reply } = new MessageChannel();
  const outcome = await new Promise<Failure | undefined>((resolve) => {
    answers.on("message", resolve).on("close", () => resolve("FAILED"));
    if (timeout !== undefined) setTimeout(resolve, timeout, "TIMEOUT").unref();
    Mailbox.postOnce(`thread ${threadId}`, { value, source: self.threadId, reply }, [reply, ...transfer]);
  }).finally(() => [answers, reply].forEach((port) => mailboxOf(port).close()));
  if (outcome) throw failure(outcome);
}
