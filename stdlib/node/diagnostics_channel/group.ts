// A channel for each event in the life of some work, which are subscribed to together.
import { invalidType } from "../../host/errors.ts";
import { Channel, channel, type Subscriber } from "./channel.ts";

export class ChannelGroup<Event extends string> {
  readonly #channels: [Event, Channel][];

  /** `given` is the work's name, or an object with the channels. */
  constructor(events: readonly Event[], given: unknown) {
    if (typeof given !== "string" && (typeof given !== "object" || given === null))
      throw invalidType("nameOrChannels", `of type string or an instance of ${new.target.name} or Object`, given);
    this.#channels = events.map((event) => {
      const value = typeof given === "string" ? channel(`tracing:${given}:${event}`) : (given as Indexable)[event];
      if (!(value instanceof Channel)) throw invalidType(`nameOrChannels.${event}`, "an instance of Channel", value);
      Object.defineProperty(this, event, { value });
      return [event, value];
    });
  }

  get hasSubscribers(): boolean {
    return this.#channels.some(([, each]) => each.hasSubscribers);
  }

  subscribe(subscribers: Partial<Record<Event, Subscriber>>): void {
    for (const [event, each] of this.#channels) if (subscribers[event]) each.subscribe(subscribers[event]);
  }

  /** Gives whether all of them had subscribed. */
  unsubscribe(subscribers: Partial<Record<Event, Subscriber>>): boolean {
    const given = this.#channels.filter(([event]) => subscribers[event]);
    return given.map(([event, each]) => each.unsubscribe(subscribers[event]!)).every(Boolean);
  }
}
