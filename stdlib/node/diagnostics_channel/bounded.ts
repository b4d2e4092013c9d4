// Two channels that together mark the start and the end of synchronous work.
import type { Channel } from "./channel.ts";
import { ChannelGroup } from "./group.ts";

export class BoundedChannel extends ChannelGroup<"start" | "end"> {
  declare readonly start: Channel;
  declare readonly end: Channel;

  constructor(given: unknown) {
    super(["start", "end"], given);
  }

  withScope(context: object = {}): Disposable {
    const stores = this.start.withStoreScope(context);
    let isOpen = true;
    const close = (): void => {
      if (isOpen) this.end.publish(context);
      isOpen = false;
      stores[Symbol.dispose]();
    };
    return { [Symbol.dispose]: close };
  }

  run(context: object | undefined, work: Function, self?: unknown, ...args: unknown[]): unknown {
    const scope = this.withScope(context ?? {});
    try {
      return $apply(work, self, args);
    } finally {
      scope[Symbol.dispose]();
    }
  }
}
