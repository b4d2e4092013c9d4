// Node's older classes are plain functions: packages call them without `new`, and on objects of their own.

/**
 * Makes a constructor of `initialize`, with the prototype and the parent of a class. The class only lends its
 * methods, so it must have no constructor, no private member and no field but `declare` ones.
 */
export function constructorOf<Instance extends object, Args extends unknown[]>(
  methods: abstract new (...args: never[]) => Instance,
  initialize: (this: Instance, ...args: Args) => unknown,
): { new (...args: Args): Instance; (this: Instance, ...args: Args): void; prototype: Instance } {
  initialize.prototype = methods.prototype;
  methods.prototype.constructor = initialize;
  return Object.setPrototypeOf(initialize, Object.getPrototypeOf(methods));
}

/** Runs a parent's constructor on an object that exists already. */
export function initializeAs(parent: unknown, instance: object, options?: object): void {
  $call1(parent as Callable, instance, options);
}
