// node:diagnostics_channel. ingot's own modules publish nothing.
import { Channel, channel, type Subscriber } from "./diagnostics_channel/channel.ts";
import { TracingChannel, type TracingChannels } from "./diagnostics_channel/tracing.ts";

export { Channel, channel };

export function hasSubscribers(name: string | symbol): boolean {
  return channel(name).hasSubscribers;
}

export function subscribe(name: string | symbol, subscriber: Subscriber): void {
  channel(name).subscribe(subscriber);
}

export function unsubscribe(name: string | symbol, subscriber: Subscriber): boolean {
  return channel(name).unsubscribe(subscriber);
}

export function tracingChannel(nameOrChannels: string | TracingChannels): TracingChannel {
  return new TracingChannel(nameOrChannels);
}

export default { channel, hasSubscribers, subscribe, tracingChannel, unsubscribe, Channel };
