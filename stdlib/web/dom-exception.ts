// DOMException (Web IDL, 3.14.1).
import { captureStackTrace } from "../es/error/stack.ts";
import { defineInterface, kClone } from "./interface.ts";

/** The legacy codes count from 1. Each has a constant, and most have a name. */
const LEGACY_CODES = [
  "INDEX_SIZE IndexSize",
  "DOMSTRING_SIZE",
  "HIERARCHY_REQUEST HierarchyRequest",
  "WRONG_DOCUMENT WrongDocument",
  "INVALID_CHARACTER InvalidCharacter",
  "NO_DATA_ALLOWED",
  "NO_MODIFICATION_ALLOWED NoModificationAllowed",
  "NOT_FOUND NotFound",
  "NOT_SUPPORTED NotSupported",
  "INUSE_ATTRIBUTE InUseAttribute",
  "INVALID_STATE InvalidState",
  "SYNTAX Syntax",
  "INVALID_MODIFICATION InvalidModification",
  "NAMESPACE Namespace",
  "INVALID_ACCESS InvalidAccess",
  "VALIDATION",
  "TYPE_MISMATCH TypeMismatch",
  "SECURITY Security",
  "NETWORK Network",
  "ABORT Abort",
  "URL_MISMATCH URLMismatch",
  "QUOTA_EXCEEDED QuotaExceeded",
  "TIMEOUT Timeout",
  "INVALID_NODE_TYPE InvalidNodeType",
  "DATA_CLONE DataClone",
].map((entry) => entry.split(" "));

export class DOMException extends Error {
  readonly #name: string;
  readonly #message: string;

  constructor(message: unknown = "", options: unknown = "Error") {
    const hasOptions = typeof options === "object" && options !== null;
    super(undefined, hasOptions ? options : undefined);
    this.#message = `${message}`;
    this.#name = `${hasOptions ? ((options as Indexable).name ?? "Error") : options}`;
    captureStackTrace(this, new.target);
  }

  override get name(): string {
    return #name in this ? this.#name : "Error";
  }

  override get message(): string {
    return #message in this ? this.#message : "";
  }

  get code(): int {
    return LEGACY_CODES.findIndex(([, name]) => `${name}Error` === this.#name) + 1;
  }

  [kClone](): DOMException {
    return Object.assign(new DOMException(this.#message, this.#name), { stack: this.stack });
  }
}

defineInterface(DOMException);
LEGACY_CODES.forEach(([constant], index) => {
  for (const holder of [DOMException, DOMException.prototype])
    Object.defineProperty(holder, `${constant}_ERR`, { value: index + 1, enumerable: true });
});
