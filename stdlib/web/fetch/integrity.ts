// The `integrity` option (Subresource Integrity, 3.3).
import { createHash } from "../../node/crypto/hash.ts";

/** The strongest first. */
const ALGORITHMS = ["sha512", "sha384", "sha256"];

/** Only the digests of the strongest algorithm count. If none of them is known, anything matches. */
export function matchesIntegrity(bytes: Uint8Array, metadata: string): boolean {
  const entries = metadata.split(/\s+/).map((entry) => /^(\w+)(?:-([^?]*))?/.exec(entry) ?? []);
  const digestsOf = (algorithm: string): string[] =>
    entries.filter(([, name]) => name?.toLowerCase() === algorithm).map(([, , digest]) => digest ?? "");
  const strongest = ALGORITHMS.find((algorithm) => digestsOf(algorithm).length > 0);
  if (!strongest) return true;
  const actual = createHash(strongest).update(bytes).digest("base64url");
  return digestsOf(strongest).some(
    (digest) =>
      digest
        .replaceAll("+", "-")
        .replaceAll("/", "_")
        .replace(/={1,2}$/, "") === actual,
  );
}
