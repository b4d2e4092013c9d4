// Runs executables for arm64 on another processor, under qemu-user.
import { writeFileSync } from "node:fs";

/** Debian's cross compiler keeps arm64's C library there. */
const QEMU = "qemu-aarch64 -L /usr/aarch64-linux-gnu";

/** Returns what to run in the executable's place. */
export function launcherFor(executable, target) {
  if (target !== "linux-arm64" || process.arch === "arm64") return executable;
  const script = `${executable}.sh`;
  writeFileSync(script, `#!/bin/sh\nexec ${QEMU} '${executable}' "$@"\n`, { mode: 0o755 });
  return script;
}
