// node:diagnostics_channel.
import { BoundedChannel } from "./diagnostics_channel/bounded.ts";
import { Channel, channel, type Subscriber } from "./diagnostics_channel/channel.ts";
import { publishFromCore } from "./diagnostics_channel/core.ts";
import { TracingChannel } from "./diagnostics_channel/tracing.ts";

export { BoundedChannel, Channel, channel };

publishFromCore();

export function hasSubscribers(name: string | symbol): boolean {
  return channel(name).hasSubscribers;
}

export function subscribe(name: string | symbol, subscriber: Subscriber): void {
  channel(name).subscribe(subscriber);
}

export function unsubscribe(name: string | symbol, subscriber: Subscriber): boolean {
  return channel(name).unsubscribe(subscriber);
}

export function tracingChannel(nameOrChannels: unknown): TracingChannel {
  return new TracingChannel(nameOrChannels);
}

export function boundedChannel(nameOrChannels: unknown): BoundedChannel {
  return new BoundedChannel(nameOrChannels);
}

export default {
  channel,
  hasSubscribers,
  subscribe,
  tracingChannel,
  unsubscribe,
  boundedChannel,
  Channel,
  BoundedChannel,
};
