// Functions through which other code reaches bindings by their indices. See `Accessor` in layout/dynamic.ts.
import type { Inst } from "../ir/ir.ts";
import { currentEnv, initialize, mayBeInDeadZone, readBinding } from "./bindings.ts";
import type { Builder } from "./builder.ts";
import { emitReturn } from "./control.ts";
import { compileFunction } from "./functions.ts";
import { type Binding, emptyNodeAt, FunctionScope } from "./scope.ts";

/** Gives what `lowerItem` does for the item that the function's first parameter picks. */
export function byIndex<Item>(b: Builder, items: readonly Item[], lowerItem: (item: Item) => Inst): Inst {
  const search = (from: number, to: number): Inst => {
    if (to - from <= 1) return to > from ? lowerItem(items[from]) : b.constant(undefined);
    const middle = (from + to) >> 1;
    return b.choose(
      b.emit("Less", [b.incoming("Param", 0), b.constant(middle)]),
      () => search(from, middle),
      () => search(middle, to),
    );
  };
  return search(0, items.length);
}

function access(b: Builder, binding: Binding): Inst {
  const assign = (): void => {
    // `super()` is what takes `this` out of its dead zone.
    if (binding.name !== "this" && mayBeInDeadZone(b, binding, b.position)) readBinding(b, binding, b.position);
    initialize(b, binding, b.incoming("Param", 1));
  };
  if (binding.isAssignable) b.when(b.incoming("Param", 2), assign);
  return readBinding(b, binding, b.position);
}

/** The bindings must be captured. In place of one there may be a value to compute, or nothing. */
export function lowerAccessor(outer: Builder, items: readonly (Binding | ((b: Builder) => Inst) | undefined)[]): Inst {
  const { unit } = outer;
  const scope = new FunctionScope(outer.scope, "arrow", emptyNodeAt(outer.position), unit.namer.fresh("access"), false);
  const body = (b: Builder): void =>
    emitReturn(
      b,
      byIndex(b, items, (item) =>
        !item ? b.constant(undefined) : typeof item === "function" ? item(b) : access(b, item),
      ),
    );
  compileFunction(unit, scope, "", { body });
  return outer.emit("NewClosure", [currentEnv(outer)], { func: scope.name });
}
