// The part of node:url that is large, if the program names it.
import type * as patterns from "../../web/url/pattern.ts";
import { findPart } from "../internal/parts.ts";
import { unimplemented } from "../internal/stand-ins.ts";

export const URLPattern =
  findPart<typeof patterns.URLPattern>("URLPattern") ?? unimplemented("Reaching url.URLPattern by a computed name");
