// The errors of streams.
import { describeReceived, invalidType } from "../../host/errors.ts";
import { inspect } from "../../host/inspect/inspect.ts";
import { plainError, typeError } from "../internal/errors.ts";

export function codeOf(error: unknown): unknown {
  return (error as Indexable | null | undefined)?.code;
}

export function prematureClose(): Error {
  return plainError("ERR_STREAM_PREMATURE_CLOSE", "Premature close");
}

export function isPrematureClose(error: unknown): boolean {
  return codeOf(error) === "ERR_STREAM_PREMATURE_CLOSE";
}

export function destroyedError(method: string): Error {
  return plainError("ERR_STREAM_DESTROYED", `Cannot call ${method} after a stream was destroyed`);
}

export function alreadyFinished(): Error {
  return plainError("ERR_STREAM_ALREADY_FINISHED", "Cannot call end after a stream was finished");
}

export function writeAfterEnd(): Error {
  return plainError("ERR_STREAM_WRITE_AFTER_END", "write after end");
}

export function cannotPipe(): Error {
  return plainError("ERR_STREAM_CANNOT_PIPE", "Cannot pipe, not readable");
}

export function nullValue(): Error {
  return typeError("ERR_STREAM_NULL_VALUES", "May not write null values to stream");
}

export function calledTwice(): Error {
  return plainError("ERR_MULTIPLE_CALLBACK", "Callback called multiple times");
}

export function missingMethod(name: string): Error {
  return plainError("ERR_METHOD_NOT_IMPLEMENTED", `The ${name}() method is not implemented`);
}

export function unknownEncoding(encoding: unknown): Error {
  return typeError(
    "ERR_UNKNOWN_ENCODING",
    `Unknown encoding: ${typeof encoding === "string" ? encoding : inspect(encoding)}`,
  );
}

export function badChunk(chunk: unknown): Error {
  return invalidType("chunk", "of type string or an instance of Buffer, TypedArray, or DataView", chunk) as Error;
}

export function notAStream(value: unknown): object {
  return invalidType("stream", "an instance of ReadableStream, WritableStream, or Stream", value);
}

export function badReturnValue(expected: string, name: string, value: unknown): Error {
  const message = `Expected ${expected} to be returned from the "${name}" function but got ${describeReceived(value)}.`;
  return typeError("ERR_INVALID_RETURN_VALUE", message);
}

/** Keeps both errors if they differ. The result has the message and the code of `outer`. */
export function combineErrors(inner: unknown, outer: unknown): Error {
  if (!inner || !outer || inner === outer) return (inner || outer) as Error;
  const { errors, message, code } = outer as Indexable;
  if (!Array.isArray(errors)) return Object.assign(new AggregateError([outer, inner], message as string), { code });
  errors.push(inner);
  return outer as Error;
}
