// The default export of node:worker_threads. Packages import it only to see where they run, so Worker is linked apart.
import { isMarkedAsUntransferable, markAsUncloneable, markAsUntransferable } from "../../web/cloneable.ts";
import { BroadcastChannel } from "../../web/messages/broadcast.ts";
import { MessageChannel, MessagePort, receiveMessageOnPort } from "../../web/messages/port.ts";
import { findLinked } from "../internal/entries.ts";
import { unimplemented } from "../internal/stand-ins.ts";
import * as facts from "./facts.ts";
import { postMessageToThread } from "./messaging.ts";
import { getEnvironmentData, setEnvironmentData, SHARE_ENV } from "./self.ts";

export default {
  ...facts,
  MessagePort,
  MessageChannel,
  markAsUncloneable,
  markAsUntransferable,
  isMarkedAsUntransferable,
  receiveMessageOnPort,
  postMessageToThread,
  SHARE_ENV,
  Worker: findLinked<Indexable>("worker")?.Worker ?? unimplemented("Reaching worker_threads.Worker by a computed name"),
  BroadcastChannel,
  setEnvironmentData,
  getEnvironmentData,
};
