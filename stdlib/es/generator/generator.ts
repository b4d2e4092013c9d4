// Generator objects (ECMA-262, 27.5).
import { Attr, Kind, Resumption, Suspension } from "../../../layout/kinds.ts";
import { typeError } from "../error/create.ts";
import { FunctionPrototype } from "../function/function.ts";
import { IteratorPrototype } from "../iterator/iterator.ts";
import { prototypeFor, requireKind } from "../operations.ts";
import { symbolToStringTag } from "../symbol/well-known.ts";

enum Slot {
  Coroutine,
  Running,
  Count,
}

export function startGenerator(coroutine: Coroutine, callee: unknown): object {
  $resume(coroutine, undefined, Resumption.Next);
  const generator = $createWithSlots(Kind.Generator, prototypeFor(callee, GeneratorPrototype), Slot.Count);
  $setSlot(generator, Slot.Coroutine, coroutine);
  return generator;
}

function resume(generator: unknown, sent: unknown, resumption: Resumption, method: string): unknown {
  requireKind(generator, Kind.Generator, method);
  if ($slot(generator, Slot.Running)) throw typeError("Generator is already running");
  const coroutine = $slot<Coroutine | undefined>(generator, Slot.Coroutine);
  const state = coroutine === undefined ? Suspension.Done : $suspension(coroutine);
  if (state === Suspension.Done || (state === Suspension.Start && resumption !== Resumption.Next)) {
    $setSlot(generator, Slot.Coroutine, undefined);
    if (resumption === Resumption.Throw) throw sent;
    return { value: resumption === Resumption.Return ? sent : undefined, done: true };
  }
  $setSlot(generator, Slot.Running, true);
  try {
    const value = $resume(coroutine!, sent, resumption);
    return { value, done: $suspension(coroutine!) === Suspension.Done };
  } finally {
    $setSlot(generator, Slot.Running, false);
  }
}

export const GeneratorFunctionPrototype: object = $builtinObject({
  proto: FunctionPrototype,
  properties: {
    prototype: $withAttrs(Attr.Configurable, GeneratorPrototype),
    [symbolToStringTag]: $withAttrs(Attr.Configurable, "GeneratorFunction"),
  },
});

export const GeneratorPrototype: object = $builtinObject({
  proto: IteratorPrototype,
  properties: {
    constructor: $withAttrs(Attr.Configurable, GeneratorFunctionPrototype),
    next(this: unknown, value: unknown): unknown {
      return resume(this, value, Resumption.Next, "[Generator].prototype.next");
    },
    return(this: unknown, value: unknown): unknown {
      return resume(this, value, Resumption.Return, "[Generator].prototype.return");
    },
    throw(this: unknown, error: unknown): unknown {
      return resume(this, error, Resumption.Throw, "[Generator].prototype.throw");
    },
    [symbolToStringTag]: $withAttrs(Attr.Configurable, "Generator"),
  },
});
