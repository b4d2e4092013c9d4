// The default exports of node:path and node:path/win32, each of which leads to the other.
import * as functions from "./functions.ts";
import { matchesGlob } from "./glob.ts";
import * as windows from "./windows.ts";

export const posix = { ...functions, matchesGlob, _makeLong: functions.toNamespacedPath };
export const win32 = { ...windows, _makeLong: windows.toNamespacedPath };

for (const flavour of [posix, win32]) Object.assign(flavour, { win32, posix });
