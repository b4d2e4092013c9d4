// The functions of node:path for Windows. After its root, a path follows the rules of POSIX with either slash.
import { requireString } from "../../host/errors.ts";
import * as posix from "./functions.ts";
import { matchesGlob as matchesPosixGlob } from "./glob.ts";
import { formatWith, type ParsedPath, simplify } from "./segments.ts";

export const sep = "\\";
export const delimiter = ";";

interface Parts {
  /** As it was written. */
  readonly root: string;
  /** A drive or a network share, or nothing. */
  readonly device: string;
  readonly isRooted: boolean;
  /** With forward slashes. */
  readonly rest: string;
}

/** A segment that Windows takes for a device, wherever it stands. */
const RESERVED_NAME = /(?:^|[\\/])(?:CON|PRN|AUX|NUL|(?:COM|LPT)[1-9¹²³]):/i;

const forward = (path: string): string => path.replaceAll("\\", "/");
const backward = (path: string): string => path.replaceAll("/", "\\");

function split(path: string, name = "path"): Parts {
  requireString(path, name);
  const text = forward(path);
  const [root, server, share, drive = "", slash] = /^(?:\/\/([^/]+)\/+([^/]+)|([a-z]:))?(\/)?/i.exec(text)!;
  const device = server ? `\\\\${server}\\${share}` : drive;
  return { root: path.slice(0, root.length), device, isRooted: !!(server || slash), rest: text.slice(root.length) };
}

/** For following `..`, which a device's namespace stops as a root does. */
function splitAtNamespace(path: string, name?: string): Parts {
  const parts = split(path, name);
  if (!/^\\\\[.?]\\/.test(parts.device)) return parts;
  return { root: path.slice(0, 4), device: parts.device.slice(0, 3), isRooted: true, rest: forward(path.slice(4)) };
}

export function isAbsolute(path: string): boolean {
  return split(path).isRooted;
}

export function normalize(path: string): string {
  const { device, isRooted, rest } = splitAtNamespace(path);
  const simple = simplify(rest, isRooted) || (isRooted ? "" : ".");
  const tail = backward(simple) + (simple && rest.endsWith("/") ? sep : "");
  // A relative path must not come to name a drive or a device.
  const mayMislead = /^[a-z]:/i.test(tail) || /:(?:\/|$)/.test(rest) || RESERVED_NAME.exec(rest)?.index === 0;
  return (!isRooted && !device && mayMislead ? `.${sep}` : device + (isRooted ? sep : "")) + tail;
}

export function join(...paths: string[]): string {
  for (const path of paths) requireString(path, "path");
  const given = paths.filter(Boolean);
  const whole = given.join(sep);
  // Joining must not make a network path of what was none.
  const joined = /^[\\/]{2}[^\\/]/.test(given[0]) ? whole : whole.replace(/^[\\/]+/, sep);
  return RESERVED_NAME.test(joined) ? backward(joined) : normalize(joined);
}

export function resolve(...paths: string[]): string {
  let [device, isRooted, rest] = ["", false, ""];
  for (let i = paths.length - 1; i >= -1 && !(device && isRooted); i--) {
    const parts = splitAtNamespace(i < 0 ? posix.resolve() : paths[i], `paths[${i}]`);
    if (device && parts.device && parts.device.toLowerCase() !== device.toLowerCase()) continue;
    device ||= parts.device;
    if (!isRooted) [rest, isRooted] = [`${parts.rest}/${rest}`, parts.isRooted];
  }
  return device + sep + backward(simplify(rest, true));
}

export function relative(from: string, to: string): string {
  requireString(from, "from");
  requireString(to, "to");
  const [source, target] = [from, to].map((path) => resolve(path).split(sep).filter(Boolean));
  let shared = 0;
  while (shared < source.length && source[shared].toLowerCase() === target[shared]?.toLowerCase()) shared++;
  if (shared === 0 && source.length + target.length > 0) return resolve(to);
  return [...source.slice(shared).fill(".."), ...target.slice(shared)].join(sep);
}

export function parse(path: string): ParsedPath {
  const { root, rest } = split(path);
  const { base, ext, name } = posix.parse(rest);
  const start = base === "" ? 0 : rest.lastIndexOf(base);
  return { root, dir: path.slice(0, root.length + Math.max(0, start - 1)), base, ext, name };
}

export function dirname(path: string): string {
  return parse(path).dir || ".";
}

export function basename(path: string, suffix?: string): string {
  requireString(path, "path");
  return posix.basename(forward(path).replace(/^[a-z]:/i, ""), suffix);
}

export function extname(path: string): string {
  return posix.extname(basename(path));
}

export function format(parts: Partial<ParsedPath>): string {
  return formatWith(sep, parts);
}

export function toNamespacedPath(path: string): string {
  if (typeof path !== "string" || path === "") return path;
  const whole = resolve(path);
  return /^[a-z]:/i.test(whole) ? `\\\\?\\${whole}` : whole.replace(/^\\\\(?![?.])/, "\\\\?\\UNC\\");
}

export function matchesGlob(path: string, pattern: string): boolean {
  requireString(path, "path");
  return matchesPosixGlob(forward(path), pattern);
}
