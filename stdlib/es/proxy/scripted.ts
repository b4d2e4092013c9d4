// The internal methods of proxies and other scripted objects, as runtime/object/exotic.c calls them.
import { typeError } from "../error/create.ts";

function refuse(): never {
  throw typeError("Proxy is not implemented");
}

export {
  refuse as scriptedGetOwn,
  refuse as scriptedDefine,
  refuse as scriptedDelete,
  refuse as scriptedGet,
  refuse as scriptedSet,
  refuse as scriptedHas,
  refuse as scriptedOwnKeys,
  refuse as scriptedGetPrototype,
  refuse as scriptedSetPrototype,
  refuse as scriptedIsExtensible,
  refuse as scriptedPreventExtensions,
};
