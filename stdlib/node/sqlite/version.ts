// `process.versions.sqlite`.
import { bindLibrary, hasLibrary, Text } from "../foreign/library.ts";

const lib = bindLibrary("sqlite", { sqlite3_libversion: Text });

export function sqliteVersion(): string | undefined {
  return hasLibrary("sqlite") ? lib.sqlite3_libversion() : undefined;
}
