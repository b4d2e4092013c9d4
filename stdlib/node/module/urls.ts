// The URLs of modules, without linking the class URL.
import { typeError } from "../internal/errors.ts";

export function urlOfPath(path: string): string {
  return `file://${encodeURI(path.toWellFormed()).replace(/[?#~]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`)}`;
}

/** Into the decoded path, and the query with the fragment. */
export function splitReference(reference: string): [path: string, query: string] {
  const [, path, query] = /^(?:file:(?:\/\/(?:localhost)?(?=\/))?)?([^?#]*)(.*)$/s.exec(reference)!;
  if (/%2f|%5c/i.test(path))
    throw typeError(
      "ERR_INVALID_MODULE_SPECIFIER",
      `Invalid module "${path}" must not include encoded "/" or "\\" characters`,
    );
  return [path.replace(/(?:%[\da-f]{2})+/gi, decodeURIComponent), query];
}
