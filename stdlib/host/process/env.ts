// process.env: a view of the real environment, which child processes and the C library see too.
import { Attr, ErrorType, Kind } from "../../../layout/kinds.ts";
import { forgetLocalZone } from "../../es/date/zone.ts";
import { createScripted, ScriptedMethods, scriptedMethods } from "../../es/proxy/scripted.ts";
import { codedError } from "../errors.ts";

function lookUp(key: string | symbol): string | undefined {
  return typeof key === "string" ? $getVariable(key) : undefined;
}

export function changeVariable(name: string, value: string | undefined): void {
  $setVariable(name, value);
  if (name === "TZ") forgetLocalZone();
}

class EnvironmentMethods extends ScriptedMethods {
  override getOwn(key: string | symbol): int {
    const value = lookUp(key);
    if (value === undefined) return -1;
    $setFound(value, undefined, undefined);
    return Attr.HasData | Attr.Default;
  }

  override define(key: string | symbol, value: unknown, _getter: unknown, _setter: unknown, flags: int): boolean {
    if (flags !== (Attr.HasData | Attr.Default)) {
      const message =
        flags & (Attr.HasGetter | Attr.HasSetter)
          ? "'process.env' does not accept an accessor(getter/setter) descriptor"
          : "'process.env' only accepts a configurable, writable, and enumerable data descriptor";
      throw codedError(ErrorType.Type, "ERR_INVALID_OBJECT_DEFINE_PROPERTY", message);
    }
    changeVariable(`${key as string}`, `${value}`);
    return true;
  }

  override delete(key: string | symbol): boolean {
    if (typeof key === "string") changeVariable(key, undefined);
    return true;
  }

  override get(key: string | symbol, receiver: unknown): unknown {
    return lookUp(key) ?? super.get(key, receiver);
  }

  override set(key: string | symbol, value: unknown, receiver: unknown): boolean {
    // An object that inherits from the environment gets a property of its own.
    if ($kindOf(receiver) === Kind.Object) return super.set(key, value, receiver);
    changeVariable(`${key as string}`, `${value}`);
    return true;
  }

  override has(key: string | symbol): boolean {
    return lookUp(key) !== undefined || super.has(key);
  }

  override ownKeys(): string[] {
    return $variableNames();
  }

  override preventExtensions(): boolean {
    return false;
  }
}

export function createEnvironment(): object {
  return createScripted(new EnvironmentMethods({}));
}

export function isEnvironment(value: object): boolean {
  return $kindOf(value) === Kind.Scripted && scriptedMethods(value) instanceof EnvironmentMethods;
}
