// The diagnostics channels of each side's streams.
import { type Channel, channel } from "../diagnostics_channel/channel.ts";

const EVENTS = ["created", "start", "finish", "error", "close", "bodyChunkSent", "bodySent"] as const;

export type StreamChannels = Record<(typeof EVENTS)[number], Channel>;

function channelsOf(side: string): StreamChannels {
  return Object.fromEntries(EVENTS.map((event) => [event, channel(`http2.${side}.stream.${event}`)])) as StreamChannels;
}

export const clientChannels = channelsOf("client");
export const serverChannels = channelsOf("server");

/** For a stream that is under way as soon as it exists. */
export function announce({ created, start }: StreamChannels, stream: object, headers: object): void {
  if (created.hasSubscribers) created.publish({ stream, headers });
  if (start.hasSubscribers) start.publish({ stream, headers });
}
