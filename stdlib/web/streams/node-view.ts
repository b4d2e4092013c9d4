// The hidden properties through which node:stream's `finished`, `addAbortSignal` and `isErrored` see a web stream.
export const kNodeView = Symbol("kNodeView");

export interface NodeView {
  readonly state: string;
  readonly isDisturbed: boolean;
  readonly ending: { promise: Promise<void> };
  fail(error: unknown): void;
}

interface Viewable {
  [kNodeView](): NodeView;
}

export function showToNodeStreams(type: { prototype: Viewable }, openState: "readable" | "writable"): void {
  const readers: Record<string, (view: NodeView) => unknown> = {
    [`stream.${openState}`]: ({ state }) => state === openState,
    "stream.errored": ({ state }) => state === "errored",
    "stream.disturbed": ({ isDisturbed }) => isDisturbed,
    "webstream.isClosedPromise": ({ ending }) => ending,
    "webstream.controllerErrorFunction": ({ fail }) => fail,
  };
  for (const [name, read] of Object.entries(readers)) {
    Object.defineProperty(type.prototype, Symbol.for(`nodejs.${name}`), {
      get(this: Viewable) {
        return read(this[kNodeView]());
      },
      configurable: true,
    });
  }
}
