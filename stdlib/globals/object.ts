export { ObjectConstructor as Object } from "../es/object/object.ts";
export { FunctionConstructor as Function } from "../es/function/function.ts";
export { BooleanConstructor as Boolean } from "../es/number/boolean.ts";
export { SymbolConstructor as Symbol } from "../es/symbol/symbol.ts";
export { ErrorConstructor as Error } from "../es/error/error.ts";
export {
  AggregateErrorConstructor as AggregateError,
  SuppressedErrorConstructor as SuppressedError,
} from "../es/error/compound.ts";
export {
  EvalErrorConstructor as EvalError,
  RangeErrorConstructor as RangeError,
  ReferenceErrorConstructor as ReferenceError,
  SyntaxErrorConstructor as SyntaxError,
  TypeErrorConstructor as TypeError,
  URIErrorConstructor as URIError,
} from "../es/error/native.ts";
export { ProxyConstructor as Proxy } from "../es/proxy/proxy.ts";
export { ReflectObject as Reflect } from "../es/object/reflect.ts";
export { JsonObject as JSON } from "../es/json/json.ts";
