// Hosts (URL, 3). Each parser gives the serialized form, or undefined for a failure.
// oxlint-disable-next-line import/default -- CommonJS
import idna from "./idna.cts";
import { CONTROL_SET, percentDecode, percentEncode } from "./percent.ts";

// oxlint-disable-next-line no-control-regex -- the standard forbids these
const FORBIDDEN_IN_HOST = /[\0\t\n\r #/:<>?@[\\\]^|]/;
const FORBIDDEN_IN_DOMAIN = /[^!-~]|[#%/:<>?@[\\\]^|]/;
const ENDS_IN_NUMBER = /(?:^|\.)(?:\d+|0x[\da-f]*)\.?$/;
const DECIMAL_BYTE = /^(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)$/;

function parseIpv4Number(text: string): number {
  if (/^0x[\da-f]*$/.test(text)) return parseInt(`0${text.slice(2)}`, 16);
  if (/^0[0-7]*$/.test(text)) return parseInt(text, 8);
  return /^[1-9]\d*$/.test(text) ? Number(text) : NaN;
}

function parseIpv4(text: string): string | undefined {
  const numbers = text.replace(/\.$/, "").split(".").map(parseIpv4Number);
  let address = numbers.pop()!;
  if (numbers.length > 3 || !(address < 256 ** (4 - numbers.length))) return undefined;
  for (let i = 0; i < numbers.length; i++) {
    if (!(numbers[i] < 256)) return undefined;
    address += numbers[i] * 256 ** (3 - i);
  }
  return `${address >>> 24}.${(address >>> 16) & 255}.${(address >>> 8) & 255}.${address & 255}`;
}

/** A piece that is malformed becomes NaN. */
function parseIpv6Pieces(text: string, mayEndInIpv4: boolean): number[] {
  if (text === "") return [];
  return text.split(":").flatMap((piece, index, pieces) => {
    if (/^[\da-f]{1,4}$/i.test(piece)) return parseInt(piece, 16);
    const bytes = piece.split(".");
    const isIpv4 = bytes.length === 4 && bytes.every((byte) => DECIMAL_BYTE.test(byte));
    if (!isIpv4 || !mayEndInIpv4 || index < pieces.length - 1) return NaN;
    return [+bytes[0] * 256 + +bytes[1], +bytes[2] * 256 + +bytes[3]];
  });
}

/** The first of the longest runs of zeros is left out, if it has two or more. */
function serializeIpv6(pieces: number[]): string {
  let start = 0;
  let longest = 0;
  for (let i = 0, run = 0; i < pieces.length; i++) {
    run = pieces[i] === 0 ? run + 1 : 0;
    if (run <= longest) continue;
    longest = run;
    start = i + 1 - run;
  }
  const digits = pieces.map((piece) => piece.toString(16));
  if (longest < 2) return `[${digits.join(":")}]`;
  return `[${digits.slice(0, start).join(":")}::${digits.slice(start + longest).join(":")}]`;
}

function parseIpv6(text: string): string | undefined {
  const halves = text.split("::");
  const isCompressed = halves.length === 2;
  const head = parseIpv6Pieces(halves[0], !isCompressed);
  const tail = isCompressed ? parseIpv6Pieces(halves[1], true) : [];
  const missing = 8 - head.length - tail.length;
  if (halves.length > 2 || (isCompressed ? missing < 1 : missing !== 0)) return undefined;
  const pieces = [...head, ...Array.from({ length: missing }, () => 0), ...tail];
  return pieces.includes(NaN) ? undefined : serializeIpv6(pieces);
}

export function toAscii(domain: string): string | undefined {
  return /[\u0080-\uffff]/.test(domain) ? idna.toAscii(domain) : domain.toLowerCase();
}

export const { toUnicode } = idna;

export function parseHost(text: string, isSpecial: boolean): string | undefined {
  if (text.startsWith("[")) return text.endsWith("]") ? parseIpv6(text.slice(1, -1)) : undefined;
  if (!isSpecial) return FORBIDDEN_IN_HOST.test(text) ? undefined : percentEncode(text, CONTROL_SET);
  const domain = toAscii(percentDecode(text));
  if (!domain || FORBIDDEN_IN_DOMAIN.test(domain)) return undefined;
  return ENDS_IN_NUMBER.test(domain) ? parseIpv4(domain) : domain;
}
