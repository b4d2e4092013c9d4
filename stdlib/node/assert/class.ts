// The class Assert: the assertions, with options of their own.
import { invalidValue, typeError } from "../internal/errors.ts";
import { type AssertOptions, kOptions } from "./checks.ts";

/** `members` are the assertions, and `strictForms` those that replace some in strict mode. */
export function assertClass(members: Indexable, strictForms: object): Function {
  function Assert(this: Indexable, options?: AssertOptions & { strict?: boolean }): void {
    if (!new.target)
      throw typeError("ERR_CONSTRUCT_CALL_REQUIRED", "Class constructor Assert cannot be invoked without `new`");
    const { diff, skipPrototype, strict = true } = { ...options };
    if (diff !== undefined && diff !== "simple" && diff !== "full")
      throw invalidValue("options.diff", diff, "must be one of: 'simple', 'full'");
    Object.defineProperty(this, kOptions, { value: { diff, skipPrototype } });
    if (strict) Object.assign(this, strictForms);
  }
  // The module's own `ok` has all the others as properties.
  Object.assign(Assert.prototype, members, { ok: (...args: unknown[]) => (members.ok as Callable)(...args) });
  return Assert;
}
