import { tracingChannel } from "node:diagnostics_channel";
import { once } from "node:events";
import { isMainThread, MessageChannel } from "node:worker_threads";
import { show } from "./show.ts";

await show(
  async () => {
    const { port1, port2 } = new MessageChannel();
    const seen: unknown[] = [isMainThread];
    port2.on("message", (message) => seen.push(message));
    for (const message of [new Map([[1, 2]]), "last"]) port1.postMessage(message);
    port1.close();
    await once(port2, "close");
    return seen;
  },
  async () => {
    const { port1, port2 } = new MessageChannel();
    const seen: unknown[] = [];
    const [twice, removed] = [0, 1].map((id) => (message: any) => seen.push([id, message.type ?? message]));
    port2.on("message", twice).addListener("message", twice).on("message", removed).on("close", removed).off("message", removed);
    port1.postMessage("only");
    await once(port2, "message");
    seen.push(port2.hasRef());
    port1.close();
    await once(port2, "close");
    return seen;
  },
  async () => {
    const channels = tracingChannel("work");
    const seen: string[] = [];
    const events = ["start", "end", "asyncStart", "asyncEnd", "error"];
    channels.subscribe(Object.fromEntries(events.map((name) => [name, (context: object) => seen.push(`${name}(${Object.keys(context)})`)])) as never);
    channels.traceSync(() => 1, {});
    await channels.tracePromise(() => Promise.reject(1), {})?.catch(() => {});
    await new Promise((resolve) => channels.traceCallback(setImmediate, 0, {}, null, resolve));
    return seen.join(" ");
  },
);
