// Iterator helper objects: generators in all but name, whose steps are closures (ECMA-262, 27.1.2).
import { Attr, Kind } from "../../../layout/kinds.ts";
import { typeError } from "../error/create.ts";
import { requireKind } from "../operations.ts";
import { symbolToStringTag } from "../symbol/well-known.ts";
import { IteratorPrototype } from "./iterator.ts";
import { EndOfIteration } from "./protocol.ts";

enum Slot {
  Advance,
  Close,
  State,
  Count,
}

enum State {
  Fresh,
  Suspended,
  Running,
  Finished,
}

/** `advance` gives the next value or `EndOfIteration`. `close` closes the iterators that are still open. */
export function createHelper(advance: () => unknown, close: () => void): object {
  const helper = $createWithSlots(Kind.IteratorHelper, IteratorHelperPrototype, Slot.Count);
  $setSlot(helper, Slot.Advance, advance);
  $setSlot(helper, Slot.Close, close);
  $setSlot(helper, Slot.State, State.Fresh);
  return helper;
}

function idleState(helper: unknown, method: string): State {
  requireKind(helper, Kind.IteratorHelper, method);
  const state = $slot<State>(helper, Slot.State);
  if (state === State.Running) throw typeError("Generator is already running");
  return state;
}

export const IteratorHelperPrototype: object = $builtinObject({
  proto: IteratorPrototype,
  properties: {
    next(this: unknown): object {
      let value: unknown = EndOfIteration;
      if (idleState(this, "Iterator Helper.prototype.next") !== State.Finished) {
        $setSlot(this, Slot.State, State.Running);
        try {
          value = $call0($slot(this, Slot.Advance), undefined);
        } finally {
          $setSlot(this, Slot.State, value === EndOfIteration ? State.Finished : State.Suspended);
        }
      }
      return { value: value === EndOfIteration ? undefined : value, done: value === EndOfIteration };
    },
    return(this: unknown): object {
      const state = idleState(this, "Iterator Helper.prototype.return");
      if (state !== State.Finished) {
        $setSlot(this, Slot.State, state === State.Fresh ? State.Finished : State.Running);
        try {
          $call0($slot(this, Slot.Close), undefined);
        } finally {
          $setSlot(this, Slot.State, State.Finished);
        }
      }
      return { value: undefined, done: true };
    },
    [symbolToStringTag]: $withAttrs(Attr.Configurable, "Iterator Helper"),
  },
});
