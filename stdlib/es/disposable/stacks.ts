// DisposableStack and AsyncDisposableStack. Slot 0 holds the resources, or undefined once they are disposed of.
import { Attr, Kind } from "../../../layout/kinds.ts";
import { createError } from "../error/create.ts";
import { ReferenceErrorPrototype } from "../error/native.ts";
import { prototypeFor, requireCallable, requireKind, throwRequiresNew } from "../operations.ts";
import { symbolAsyncDispose, symbolDispose, symbolToStringTag } from "../symbol/well-known.ts";
import {
  addAsyncResource,
  addDisposer,
  addResource,
  disposeResources,
  failResourceScope,
  newResourceScope,
  type ResourceScope,
  stepAsyncDisposal,
} from "./resources.ts";

function createStack(kind: Kind, proto: object, scope: ResourceScope): object {
  const stack = $createWithSlots(kind, proto, 1);
  $setSlot(stack, 0, scope);
  return stack;
}

function methodName(kind: Kind, method: string): string {
  return `${kind === Kind.DisposableStack ? "" : "Async"}DisposableStack.prototype.${method}`;
}

function scopeOf(stack: unknown, kind: Kind, method: string): ResourceScope | undefined {
  if ($kindOf(stack) !== kind) requireKind(stack, kind, methodName(kind, method));
  return $slot(stack, 0);
}

function openScopeOf(stack: unknown, kind: Kind, method: string): ResourceScope {
  const scope = scopeOf(stack, kind, method);
  if (scope !== undefined) return scope;
  throw createError(
    ReferenceErrorPrototype,
    `Cannot call ${methodName(kind, method)} on an already-disposed DisposableStack`,
  );
}

function adopt(stack: unknown, kind: Kind, value: unknown, onDispose: unknown): unknown {
  const scope = openScopeOf(stack, kind, "adopt");
  requireCallable(onDispose);
  addDisposer(scope, undefined, () => $call1(onDispose, undefined, value), kind === Kind.AsyncDisposableStack);
  return value;
}

function defer(stack: unknown, kind: Kind, onDispose: unknown): void {
  const scope = openScopeOf(stack, kind, "defer");
  requireCallable(onDispose);
  addDisposer(scope, undefined, onDispose, kind === Kind.AsyncDisposableStack);
}

function move(stack: unknown, kind: Kind, proto: object): object {
  const moved = createStack(kind, proto, openScopeOf(stack, kind, "move"));
  $setSlot(stack, 0, undefined);
  return moved;
}

function dispose(this: unknown): void {
  const scope = scopeOf(this, Kind.DisposableStack, "dispose");
  $setSlot(this, 0, undefined);
  if (scope !== undefined) disposeResources(scope);
}

async function disposeStack(stack: unknown): Promise<void> {
  const scope = scopeOf(stack, Kind.AsyncDisposableStack, "disposeAsync");
  $setSlot(stack, 0, undefined);
  if (scope === undefined) return;
  while (stepAsyncDisposal(scope)) {
    try {
      await scope.pending;
    } catch (error) {
      failResourceScope(scope, error);
    }
  }
}

/** A built-in method is an ordinary function, not an async one. */
function disposeAsync(this: unknown): Promise<void> {
  return disposeStack(this);
}

export const DisposableStackPrototype: object = $builtinObject({
  properties: {
    constructor: () => DisposableStackConstructor,
    use(this: unknown, value: unknown): unknown {
      return addResource(openScopeOf(this, Kind.DisposableStack, "use"), value);
    },
    dispose,
    adopt(this: unknown, value: unknown, onDispose: unknown): unknown {
      return adopt(this, Kind.DisposableStack, value, onDispose);
    },
    defer(this: unknown, onDispose: unknown): void {
      defer(this, Kind.DisposableStack, onDispose);
    },
    move(this: unknown): object {
      return move(this, Kind.DisposableStack, DisposableStackPrototype);
    },
    get disposed(): boolean {
      return scopeOf(this, Kind.DisposableStack, "disposed") === undefined;
    },
    [symbolDispose]: dispose,
    [symbolToStringTag]: $withAttrs(Attr.Configurable, "DisposableStack"),
  },
});

export const DisposableStackConstructor: object = $builtinFunction({
  name: "DisposableStack",
  length: 0,
  prototype: DisposableStackPrototype,
  call(): never {
    throwRequiresNew("DisposableStack");
  },
  construct(this: unknown): object {
    return createStack(Kind.DisposableStack, prototypeFor(this, DisposableStackPrototype), newResourceScope());
  },
});

export const AsyncDisposableStackPrototype: object = $builtinObject({
  properties: {
    constructor: () => AsyncDisposableStackConstructor,
    use(this: unknown, value: unknown): unknown {
      return addAsyncResource(openScopeOf(this, Kind.AsyncDisposableStack, "use"), value);
    },
    disposeAsync,
    adopt(this: unknown, value: unknown, onDispose: unknown): unknown {
      return adopt(this, Kind.AsyncDisposableStack, value, onDispose);
    },
    defer(this: unknown, onDispose: unknown): void {
      defer(this, Kind.AsyncDisposableStack, onDispose);
    },
    move(this: unknown): object {
      return move(this, Kind.AsyncDisposableStack, AsyncDisposableStackPrototype);
    },
    get disposed(): boolean {
      return scopeOf(this, Kind.AsyncDisposableStack, "disposed") === undefined;
    },
    [symbolAsyncDispose]: disposeAsync,
    [symbolToStringTag]: $withAttrs(Attr.Configurable, "AsyncDisposableStack"),
  },
});

export const AsyncDisposableStackConstructor: object = $builtinFunction({
  name: "AsyncDisposableStack",
  length: 0,
  prototype: AsyncDisposableStackPrototype,
  call(): never {
    throwRequiresNew("AsyncDisposableStack");
  },
  construct(this: unknown): object {
    const proto = prototypeFor(this, AsyncDisposableStackPrototype);
    return createStack(Kind.AsyncDisposableStack, proto, newResourceScope());
  },
});
