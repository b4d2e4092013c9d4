// Generator objects (ECMA-262, 27.5).
import { Attr, Kind, Resumption, Suspension } from "../../../layout/kinds.ts";
import { createFunction } from "../dynamic.ts";
import { typeError } from "../error/create.ts";
import { FunctionConstructor, FunctionPrototype } from "../function/function.ts";
import { IteratorPrototype } from "../iterator/iterator.ts";
import { requireKind } from "../operations.ts";
import { symbolToStringTag } from "../symbol/well-known.ts";

enum Slot {
  Coroutine,
}

function resumeStopped(coroutine: Coroutine, sent: unknown, resumption: Resumption): unknown {
  if ($isRunning(coroutine)) throw typeError("Generator is already running");
  $finishCoroutine(coroutine);
  if (resumption === Resumption.Throw) throw sent;
  return { value: resumption === Resumption.Return ? sent : undefined, done: true };
}

/** @fast */
function resume(generator: unknown, sent: unknown, resumption: Resumption, method: string): unknown {
  requireKind(generator, Kind.Generator, method);
  const coroutine = $slot<Coroutine>(generator, Slot.Coroutine);
  // Only `next` can start a generator.
  if ($suspension(coroutine) <= (resumption === Resumption.Next ? Suspension.Done : Suspension.Start))
    return resumeStopped(coroutine, sent, resumption);
  const value = $resume(coroutine, sent, resumption);
  const suspension = $suspension(coroutine);
  return suspension === Suspension.Delegate ? value : { value, done: suspension === Suspension.Done };
}

/** @name next */
export function generatorNext(this: unknown, value: unknown): unknown {
  return resume(this, value, Resumption.Next, "[Generator].prototype.next");
}

export const GeneratorFunctionConstructor: object = $builtinFunction({
  name: "GeneratorFunction",
  length: 1,
  proto: FunctionConstructor,
  prototype: () => GeneratorFunctionPrototype,
  call(...args: unknown[]): object {
    return createFunction("function*", undefined, args);
  },
  construct(this: unknown, ...args: unknown[]): object {
    return createFunction("function*", this, args);
  },
});

export const GeneratorFunctionPrototype: object = $builtinObject({
  proto: FunctionPrototype,
  properties: {
    prototype: $withAttrs(Attr.Configurable, () => GeneratorPrototype),
    constructor: $withAttrs(Attr.Configurable, GeneratorFunctionConstructor),
    [symbolToStringTag]: $withAttrs(Attr.Configurable, "GeneratorFunction"),
  },
});

export const GeneratorPrototype: object = $builtinObject({
  proto: IteratorPrototype,
  properties: {
    constructor: $withAttrs(Attr.Configurable, GeneratorFunctionPrototype),
    next: generatorNext,
    return(this: unknown, value: unknown): unknown {
      return resume(this, value, Resumption.Return, "[Generator].prototype.return");
    },
    throw(this: unknown, error: unknown): unknown {
      return resume(this, error, Resumption.Throw, "[Generator].prototype.throw");
    },
    [symbolToStringTag]: $withAttrs(Attr.Configurable, "Generator"),
  },
});
