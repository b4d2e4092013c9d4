// The parts of node:crypto that take long to build, if the program names them.
import { crypto } from "../../web/crypto.ts";
import { linkedFunctions } from "../internal/parts.ts";
import type * as functions from "./scrypt.ts";

export const { scrypt, scryptSync } = linkedFunctions<typeof functions.scryptFunctions>(
  "crypto",
  "scrypt",
  "scryptSync",
);
export const { subtle } = crypto;
