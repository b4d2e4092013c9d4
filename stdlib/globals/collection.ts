export { FinalizationRegistryConstructor as FinalizationRegistry } from "../es/collection/finalization.ts";
export { MapConstructor as Map } from "../es/collection/map.ts";
export { SetConstructor as Set } from "../es/collection/set.ts";
export { WeakMapConstructor as WeakMap } from "../es/collection/weak-map.ts";
export { WeakRefConstructor as WeakRef } from "../es/collection/weak-ref.ts";
export { WeakSetConstructor as WeakSet } from "../es/collection/weak-set.ts";
