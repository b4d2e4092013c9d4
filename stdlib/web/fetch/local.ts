// The URLs that `fetch` answers without a network (Fetch Standard, 4.2 and 6).
import { fromString } from "../../node/buffer/buffer.ts";
import { atob } from "../base64.ts";
import { resolveObjectURL } from "../url/object-urls.ts";
import { Blob } from "./blob.ts";
import { parseMimeType, serializeMimeType } from "./mime-type.ts";
import type { Request } from "./request.ts";
import { Response, seal } from "./response.ts";

function readData(url: string): Response {
  const [, label, isBase64, content] = /^data: *(.*?)(; *base64)? *,(.*)/is.exec(url) ?? [];
  if (content === undefined) throw new Error("failed to fetch the data URL");
  const text = content.replace(/%([0-9a-f]{2})/gi, (_, digits) => String.fromCharCode(parseInt(digits, 16)));
  const type = parseMimeType(label.replace(/^;/, "text/plain;"));
  const headers = { "content-type": type ? serializeMimeType(type) : "text/plain;charset=US-ASCII" };
  return new Response(fromString(isBase64 ? atob(text) : text, "latin1"), { headers, statusText: "OK" });
}

/** The first and the last byte that a Range field asks for. */
function rangeOf(field: string, size: int): [first: number, last: number] {
  const [, from, to] = /^bytes[ \t]*=[ \t]*(\d*)[ \t]*-[ \t]*(\d*)$/.exec(field) ?? [];
  if (!from && !to) throw new Error("failed to fetch the data URL");
  const first = from ? Number(from) : Math.max(size - Number(to), 0);
  const last = from && to ? Math.min(Number(to), size - 1) : size - 1;
  if (first > last) throw new Error("Range start is greater than the blob's size.");
  return [first, last];
}

function readBlob(url: string, request: Request): Response {
  const blob = url.includes("?") ? undefined : resolveObjectURL(url);
  if (request.method !== "GET" || !(blob instanceof Blob)) throw new Error("invalid method");
  const headersOf = ({ size }: Blob) => ({ "content-length": size, "content-type": blob.type });
  const range = request.headers.get("range");
  if (range === null) return new Response(blob, { headers: headersOf(blob), statusText: "OK" });
  const [first, last] = rangeOf(range, blob.size);
  const part = blob.slice(first, last + 1);
  const headers = { ...headersOf(part), "content-range": `bytes ${first}-${last}/${blob.size}` };
  return new Response(part, { headers, status: 206, statusText: "Partial Content" });
}

/** Undefined if the request is not for such a URL. */
export function fetchLocal(request: Request): Response | undefined {
  const [url] = request.url.split("#", 1);
  if (url.startsWith("data:")) return seal(readData(url), { type: "basic", url });
  return url.startsWith("blob:") ? seal(readBlob(url, request), { type: "basic", url }) : undefined;
}
