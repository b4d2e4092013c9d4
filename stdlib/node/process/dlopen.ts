// `process.dlopen`. A call of it is the whole text of the module that stands for an add-on.
import type * as Addons from "../addon/load.ts";
import { requireLinked } from "../internal/entries.ts";
import { typeError } from "../internal/errors.ts";

export function dlopen(module: { exports: unknown }, path: unknown, flags?: unknown): void {
  if (path === undefined) throw typeError("ERR_MISSING_ARGS", "process.dlopen needs at least 2 arguments");
  if (flags !== undefined && typeof flags !== "number")
    throw typeError("ERR_INVALID_ARG_TYPE", "flag argument must be an integer.");
  requireLinked<typeof Addons>("addon", "process.dlopen").loadAddon(module, `${path}`, flags);
}
