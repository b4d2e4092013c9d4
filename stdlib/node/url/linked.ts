// The part of node:url that is large, if the program names it.
import type * as patterns from "../../web/url/pattern.ts";
import { deferred, findPart, requirePart } from "../internal/parts.ts";

export const URLPattern =
  findPart<typeof patterns.URLPattern>("URLPattern") ??
  deferred("URLPattern", () => requirePart("URLPattern", "url.URLPattern"));
