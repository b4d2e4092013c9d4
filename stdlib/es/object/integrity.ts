// Sealing and freezing (ECMA-262, 7.3.15 and 7.3.16).
import { Attr } from "../../../layout/kinds.ts";
import { typeError } from "../error/create.ts";
import { isProxy } from "../proxy/proxy.ts";
import { throwFailedDefine } from "./descriptor.ts";

/** The attributes that a level takes away. */
export enum Integrity {
  Sealed = Attr.Configurable,
  Frozen = Attr.Configurable | Attr.Writable,
}

export function preventExtensionsOrThrow(object: object, attempt: string): void {
  if ($preventExtensions(object)) return;
  throw typeError(isProxy(object) ? "'preventExtensions' on proxy: trap returned falsish" : `Cannot ${attempt}`);
}

export function setIntegrity(object: object, level: Integrity): void {
  if ($restrictPlainly(object, level)) return;
  preventExtensionsOrThrow(object, level === Integrity.Frozen ? "freeze" : "seal");
  const keys = $ownKeys(object);
  for (let i = 0; i < keys.length; i++) {
    let flags = Attr.HasConfigurable;
    if (level === Integrity.Frozen) {
      const current = $getOwn(object, keys[i]);
      if (current < 0) continue;
      flags |= current & Attr.HasWritable;
    }
    if (!$defineOwn(object, keys[i], undefined, undefined, undefined, flags)) throwFailedDefine(object, keys[i]);
  }
}

export function hasIntegrity(object: object, level: Integrity): boolean {
  if ($isExtensible(object)) return false;
  if ($lacksPlainly(object, level)) return true;
  const keys = $ownKeys(object);
  for (let i = 0; i < keys.length; i++) {
    const flags = $getOwn(object, keys[i]);
    if (flags >= 0 && flags & level) return false;
  }
  return true;
}
