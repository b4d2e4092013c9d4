// The object that `require("node:tls")` gives. A program may assign to it, so its values are read at each use.
import { constants } from "../crypto/constants.ts";
import type { SecureContext, ContextOptions } from "./context.ts";
import { checkServerIdentity } from "./identity.ts";

export const settings = {
  CLIENT_RENEG_LIMIT: 3,
  CLIENT_RENEG_WINDOW: 600,
  DEFAULT_CIPHERS: constants.defaultCipherList,
  DEFAULT_ECDH_CURVE: "auto",
  DEFAULT_MIN_VERSION: "TLSv1.2",
  DEFAULT_MAX_VERSION: "TLSv1.3",
  checkServerIdentity,
  /** context.ts sets it. */
  createSecureContext: undefined as unknown as (options?: ContextOptions) => SecureContext,
};
