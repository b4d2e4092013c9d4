// Resolves a reference as `url.resolve` does. That is RFC 3986, 5.2, except that the base may be relative, that its user
// is kept for the same host, and that after a protocol such as "mailto:" the host counts as the path's first segment.
import type { Url } from "./legacy.ts";

export function isSlashed(protocol: string | null): boolean {
  return /^(?:https?|ftp|gopher|file|wss?):$/.test(protocol ?? "");
}

/** A rooted path's first is empty. */
function segmentsOf({ pathname }: Url): string[] {
  return pathname ? pathname.split("/") : [];
}

function withHostInFront(segments: string[], host: string | null): string[] {
  return !host ? segments : [host, ...segments.slice(segments[0] === "" ? 1 : 0)];
}

function setHostFromSegment(url: Url, segment: string): void {
  const [first, second] = segment.split("@");
  if (first && second !== undefined) url.auth = first;
  url.host = url.hostname = first && second !== undefined ? second : segment;
}

/** Above the start, `..` is kept only if `keepsUps`. */
function withoutDots(segments: string[], keepsUps: boolean): string[] {
  const kept: string[] = [];
  let ups = 0;
  for (const segment of segments) {
    if (segment !== "..") kept.push(...(segment === "." ? [] : [segment]));
    else if (kept.pop() === undefined && keepsUps) ups++;
  }
  return [...Array<string>(ups).fill(".."), ...kept];
}

/** A protocol that has slashes needs a host, so "https:/a/b" takes the first segment for that. */
function withOtherProtocol(base: Url, reference: Url): Url {
  if (!isSlashed(reference.protocol)) return reference;
  if (!reference.host && reference.protocol !== "file:") {
    const [host = "", ...rest] = (reference.pathname ?? "").replace(/^\/+/, "").split("/");
    reference.host = host;
    reference.pathname = `/${rest.join("/").replace(/^\//, "")}`;
  }
  reference.hostname ||= reference.host;
  reference.host ||= "";
  reference.slashes ||= base.slashes;
  return reference;
}

function takeAuthority(url: Url, { host, hostname, port }: Url): void {
  if (host === null) return;
  if (host !== url.host) url.auth = null;
  Object.assign(url, { host, hostname, port });
}

function withSameProtocol(url: Url, reference: Url): Url {
  const hasHostInPath = url.protocol !== null && !isSlashed(url.protocol);
  const replacesPath = Boolean(reference.host || reference.pathname?.startsWith("/"));
  const isAnchored = replacesPath || Boolean(url.pathname?.startsWith("/") || (url.host && reference.pathname));
  let [segments, added] = [segmentsOf(url), segmentsOf(reference)];
  if (hasHostInPath) {
    segments = withHostInFront(segments, url.host);
    Object.assign(url, { host: "", hostname: "", port: null });
    if (reference.protocol) {
      added = withHostInFront(added, reference.host);
      url.auth = reference.host = null;
    }
  }
  const isRooted = isAnchored && (!hasHostInPath || added[0] === "" || segments[0] === "");
  if (replacesPath) takeAuthority(url, reference);
  if (replacesPath || added.length > 0) segments = replacesPath ? added : [...segments.slice(0, -1), ...added];
  if (replacesPath || added.length > 0 || reference.search !== null)
    Object.assign(url, { search: reference.search, query: reference.query });
  if (!replacesPath && added.length === 0 && reference.search !== null) {
    if (hasHostInPath) setHostFromSegment(url, segments[0] ?? "");
    return url;
  }
  if (segments.length === 0) return Object.assign(url, { pathname: null });

  const last = segments.at(-1)!;
  const endsInSlash =
    last === "" || (/^\.\.?$/.test(last) && Boolean(url.host || reference.host || segments.length > 1));
  segments = withoutDots(segments, !isAnchored);
  if (isRooted && segments[0] !== "") segments.unshift("");
  if (endsInSlash && !segments.join("/").endsWith("/")) segments.push("");
  const startsAtRoot = segments[0] === "";
  if (hasHostInPath) setHostFromSegment(url, startsAtRoot ? "" : (segments.shift() ?? ""));
  if (!startsAtRoot && url.host && segments.length > 0) segments.unshift("");
  url.pathname = segments.length > 0 ? segments.join("/") : null;
  url.auth = reference.auth || url.auth;
  url.slashes ||= reference.slashes;
  return url;
}

/** It changes both, and gives one of them, whose `path` and `href` are out of date. */
export function resolveReference(base: Url, reference: Url): Url {
  base.hash = reference.hash;
  if (reference.href === "") return base;
  if (reference.slashes && !reference.protocol) {
    if (isSlashed(base.protocol) && reference.hostname) reference.pathname ||= "/";
    return Object.assign(reference, { protocol: base.protocol });
  }
  const changesProtocol = reference.protocol !== null && reference.protocol !== base.protocol;
  return changesProtocol ? withOtherProtocol(base, reference) : withSameProtocol(base, reference);
}
