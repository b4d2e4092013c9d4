// The format of .env files.
import { requireString } from "../../host/errors.ts";

const ASSIGNMENT = /^[ \t]*(?:export +)?([^\s=#][^=\n]*)=[ \t]*(?:"([^"]*)"|'([^']*)'|`([^`]*)`|([^#\n]*)).*/gm;

export function parseEnv(content: unknown): Record<string, string> {
  requireString(content, "content");
  const pairs = Array.from(
    content.replaceAll("\r", "").matchAll(ASSIGNMENT),
    ([, name, double, single, backed, bare]) => [
      name.trim(),
      double?.replaceAll("\\n", "\n") ?? single ?? backed ?? bare.trim(),
    ],
  );
  pairs.sort(([left], [right]) => (left < right ? -1 : +(left > right)));
  return Object.setPrototypeOf(Object.fromEntries(pairs), null);
}
