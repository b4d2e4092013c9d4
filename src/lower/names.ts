// What an identifier refers to: a property of a `with` object, a binding, or a property of the global object.
import type * as ast from "oxc-parser";
import { ErrorType } from "../../layout/kinds.ts";
import { BuildError } from "../diagnostics/diagnostic.ts";
import type { Inst } from "../ir/ir.ts";
import { Type } from "../ir/types.ts";
import { FIXED_GLOBALS, initialize, mayBeInDeadZone, readBinding, throwError } from "./bindings.ts";
import type { Builder } from "./builder.ts";
import { globalScopeOf, peekGlobal, readGlobal } from "./globals.ts";
import type { Reference } from "./references.ts";

type Name = ast.Span & { readonly name: string };

export interface NameReference extends Reference {
  /** Reads it as `typeof` does, for which a missing global is undefined. */
  readonly peek: () => Inst;
  readonly delete: () => Inst;
}

function readName(b: Builder, node: Name): Inst {
  const binding = b.scope.lookUp(node.name);
  b.position = node.start;
  if (binding) return readBinding(b, binding, node.start);
  if (FIXED_GLOBALS.has(node.name)) return b.constant(FIXED_GLOBALS.get(node.name));
  if (b.unit.isLibrary) {
    const message = `The core library must not use the global ${node.name}, which a program can replace`;
    throw new BuildError("library-global", message, { source: b.unit.module.source, span: node });
  }
  return readGlobal(b, node.name);
}

function writeName(b: Builder, node: Name, value: Inst): void {
  const binding = b.scope.lookUp(node.name);
  if (!binding)
    return void b.callHook("assignGlobal", globalScopeOf(b), b.constant(node.name), value, b.constant(b.scope.strict));
  const isOuterConstant = binding.kind === "const" && binding.home.in === "outside";
  if (isOuterConstant || (binding.kind !== "import" && mayBeInDeadZone(b, binding, node.start)))
    readBinding(b, binding, node.start);
  const isFixed = binding.kind === "const" || binding.kind === "import" || binding.kind === "callee";
  if (!isFixed) initialize(b, binding, value);
  else if (binding.kind !== "callee" || b.scope.strict)
    throwError(b, ErrorType.Type, "Assignment to constant variable.");
}

function deleteName(b: Builder, object: Inst, { name }: Name): Inst {
  return b.callHook("deleteProperty", object, b.constant(name), b.constant(false));
}

function staticReference(b: Builder, node: Name): NameReference {
  const isGlobal = (): boolean => !b.scope.lookUp(node.name) && !FIXED_GLOBALS.has(node.name);
  return {
    get: () => readName(b, node),
    set: (value) => writeName(b, node, value),
    peek: () => (isGlobal() ? peekGlobal(b, node.name) : readName(b, node)),
    delete: () =>
      isGlobal() ? b.callHook("deleteGlobal", globalScopeOf(b), b.constant(node.name)) : b.constant(false),
  };
}

export function nameReference(b: Builder, node: Name): NameReference {
  const outside = staticReference(b, node);
  const objects = b.scope.withObjectsFor(node.name);
  if (objects.length === 0) return outside;

  const [key, strict] = [b.constant(node.name), b.constant(b.scope.strict)];
  const search = (index: number): Inst => {
    if (index === objects.length) return b.constant(undefined);
    const object = readBinding(b, objects[index], node.start);
    return b.choose(
      b.callHook("hasWithBinding", object, key),
      () => object,
      () => search(index + 1),
    );
  };
  const holder = search(0);
  const isOutside = b.isType(holder, Type.Undefined);
  const get = (): Inst => b.callHook("getWithBinding", holder, key, strict);
  return {
    receiver: () => b.callHook("receiverOfWith", holder),
    get: () => b.choose(isOutside, outside.get, get),
    set: (value) =>
      b.when(
        isOutside,
        () => outside.set(value),
        () => b.callHook("setWithBinding", holder, key, value, strict),
      ),
    peek: () => b.choose(isOutside, outside.peek, get),
    delete: () => b.choose(isOutside, outside.delete, () => deleteName(b, holder, node)),
  };
}
