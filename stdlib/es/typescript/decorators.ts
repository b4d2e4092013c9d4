// Applies standard decorators, as src/desugar/decorators.ts describes them.
import { Attr } from "../../../layout/kinds.ts";
import { typeError } from "../error/create.ts";
import { isObject } from "../operations.ts";
import { SymbolConstructor, symbolFor } from "../symbol/symbol.ts";
import { nameFunction } from "../syntax.ts";

type ElementKind = "method" | "getter" | "setter" | "accessor" | "field";

interface Access {
  has(object: object): boolean;
  get(object: object): unknown;
  set(object: object, value: unknown): void;
}

interface Element {
  readonly kind: ElementKind;
  readonly isStatic: boolean;
  readonly name: string | symbol;
  /** Where the class defines its functions. It differs from `name` only for a private element. */
  readonly key: string | symbol;
  /** A receiver and a decorator for each, in the order of the source. */
  readonly decorators: unknown[];
  readonly access: Access;
  /** What the decorators returned to transform a field's first value. */
  readonly transforms: unknown[];
  /** What they passed to `addInitializer`. */
  readonly added: unknown[];
  value: unknown;
  getter: unknown;
  setter: unknown;
}

interface Class {
  readonly name: string | undefined;
  readonly decorators: unknown[];
  readonly elements: Element[];
  readonly addedToInstances: unknown[];
  readonly addedToStatics: unknown[];
  readonly addedToClass: unknown[];
}

export function describeClass(name: string | undefined, decorators: unknown[]): Class {
  return { name, decorators, elements: [], addedToInstances: [], addedToStatics: [], addedToClass: [] };
}

function publicAccess(key: string | symbol): Access {
  return {
    has: (object) => key in object,
    get: (object) => (object as Indexable)[key],
    set: (object, value) => void ((object as Indexable)[key] = value),
  };
}

function holdsValue(kind: ElementKind): boolean {
  return kind === "field" || kind === "accessor";
}

export function describeElement(
  owner: Class,
  kind: ElementKind,
  isStatic: boolean,
  name: string | symbol,
  decorators: unknown[],
  privateAccess: Access | undefined,
): Element {
  const element: Element = {
    kind,
    isStatic,
    name,
    key: privateAccess ? $newSymbol(undefined, false) : name,
    decorators,
    access: privateAccess ?? publicAccess(name),
    transforms: [],
    added: holdsValue(kind) ? [] : isStatic ? owner.addedToStatics : owner.addedToInstances,
    value: undefined,
    getter: undefined,
    setter: undefined,
  };
  $append(owner.elements, element);
  return element;
}

function requireFunction(value: unknown): unknown {
  if (typeof value !== "function") throw typeError("Function expected");
  return value;
}

function functionOr(fallback: unknown, value: unknown): unknown {
  return value === undefined ? fallback : requireFunction(value);
}

/** Calls the decorator whose receiver is at `index`. */
function callDecorator(
  decorators: unknown[],
  index: int,
  value: unknown,
  context: Indexable,
  added: unknown[],
): unknown {
  let isFinished = false;
  context.addInitializer = (initializer: unknown): void => {
    if (isFinished) throw typeError("Cannot add initializers after decoration has completed");
    $append(added, requireFunction(initializer));
  };
  try {
    return $call2(decorators[index + 1], decorators[index], value, context);
  } finally {
    isFinished = true;
  }
}

function contextOf({ kind, name, key, isStatic, access: all }: Element, metadata: object): Indexable {
  const access: Indexable = { has: all.has };
  if (kind !== "setter") access.get = all.get;
  if (kind !== "getter" && kind !== "method") access.set = all.set;
  return { kind, name, static: isStatic, private: key !== name, access, metadata };
}

function applyDecorator(element: Element, index: int, metadata: object): void {
  const { kind, getter, setter } = element;
  const current = kind === "accessor" ? { get: getter, set: setter } : (element.value ?? getter ?? setter);
  const result = callDecorator(element.decorators, index, current, contextOf(element, metadata), element.added);
  if (result === undefined) return;
  if (kind === "method") element.value = requireFunction(result);
  else if (kind === "getter") element.getter = requireFunction(result);
  else if (kind === "setter") element.setter = requireFunction(result);
  else if (kind === "field") $append(element.transforms, requireFunction(result));
  else {
    if (!isObject(result)) throw typeError("Object expected");
    element.getter = functionOr(getter, result.get);
    element.setter = functionOr(setter, result.set);
    const { init } = result;
    if (init !== undefined) $append(element.transforms, requireFunction(init));
  }
}

function takeFunctions(element: Element, home: object): void {
  const { kind, key, name } = element;
  $getOwn(home, key);
  if (kind === "method") element.value = $foundValue();
  if (kind === "getter" || kind === "accessor") element.getter = $foundGetter();
  if (kind === "setter" || kind === "accessor") element.setter = $foundSetter();
  if (key === name) return;
  $deleteOwn(home, key);
  if (element.value) nameFunction(element.value, name, "");
  if (element.getter) nameFunction(element.getter, name, "get ");
  if (element.setter) nameFunction(element.setter, name, "set ");
}

function decorateElement(element: Element, home: object, metadata: object): void {
  if (element.kind !== "field") takeFunctions(element, home);
  for (let i: int = element.decorators.length - 2; i >= 0; i -= 2) applyDecorator(element, i, metadata);
  const { key, value, getter, setter } = element;
  if (element.kind === "field" || key !== element.name) return;
  const present = (value ? Attr.HasValue : 0) | (getter ? Attr.HasGetter : 0) | (setter ? Attr.HasSetter : 0);
  $defineOwn(home, key, value, getter, setter, present);
}

/** The language has no Symbol.metadata yet, so a program may supply one. */
function metadataKey(): symbol {
  return (SymbolConstructor as { metadata?: symbol }).metadata ?? symbolFor("Symbol.metadata");
}

/** Runs once the methods are defined, before any static field. Returns the class, or what replaces it. */
export function decorateClass(owner: Class, constructor: Indexable): unknown {
  const inherited = ($getPrototype(constructor) as Indexable)[metadataKey()];
  const metadata = $createObject(isObject(inherited) ? inherited : null);
  // Static before instance, first for everything but fields and then for fields.
  for (let round: int = 0; round < 4; round++) {
    for (let i: int = 0; i < owner.elements.length; i++) {
      const element = owner.elements[i];
      if (round !== (element.kind === "field" ? 2 : 0) + (element.isStatic ? 0 : 1)) continue;
      decorateElement(element, element.isStatic ? constructor : (constructor.prototype as object), metadata);
    }
  }
  let result: unknown = constructor;
  for (let i: int = owner.decorators.length - 2; i >= 0; i -= 2) {
    const context = { kind: "class", name: owner.name ?? "", metadata };
    result = functionOr(result, callDecorator(owner.decorators, i, result, context, owner.addedToClass));
  }
  $defineData(result as object, metadataKey(), metadata, Attr.Default);
  return result;
}

export function runInitializers(initializers: unknown[], self: unknown): void {
  for (let i: int = 0; i < initializers.length; i++) $call0(initializers[i], self);
}

/** The outermost decorator's transform sees the value first, as its setter would. */
export function initialFieldValue({ transforms }: Element, self: unknown, value: unknown): unknown {
  for (let i: int = transforms.length - 1; i >= 0; i--) value = $call1(transforms[i], self, value);
  return value;
}

export function callDecoratedGetter({ getter }: Element, self: unknown): unknown {
  return $call0(getter, self);
}

export function callDecoratedSetter({ setter }: Element, self: unknown, value: unknown): void {
  $call1(setter, self, value);
}
