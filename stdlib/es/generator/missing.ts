import { typeError } from "../error/create.ts";
export const BaseConstructor: object = $builtinObject({});
export function refuseDynamicCode(): never {
  throw typeError("Code generation from strings disallowed for this context");
}
export function aggregateError(errors: unknown[], message: string): object {
  const error = typeError(message);
  $defineElement(error, "errors", errors);
  return error;
}
