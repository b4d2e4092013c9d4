export {
  ErrorConstructor as Error,
  RangeErrorConstructor as RangeError,
  ReferenceErrorConstructor as ReferenceError,
  SyntaxErrorConstructor as SyntaxError,
  TypeErrorConstructor as TypeError,
} from "../es/error/error.ts";
