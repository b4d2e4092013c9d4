// The names in a certificate, as text.
import type { Buffer } from "../buffer/buffer.ts";
import { bytesAt, first, WORD } from "../foreign/memory.ts";
import { check } from "./errors.ts";
import { lib } from "./libcrypto.ts";
import { dottedName, takeBytes, written } from "./values.ts";

// Flags of X509_NAME_print_ex: RFC 2253's escapes and UTF-8, with a line for each part, or on one line in reverse.
const ONE_PER_LINE = 0x40013;
const ON_ONE_LINE = 0x1110311;

/** The kinds of `GENERAL_NAME`. */
enum Kind {
  Other,
  Email,
  Dns,
  X400,
  Directory,
  EdiParty,
  Uri,
  Ip,
  RegisteredId,
}

const UTF8_STRING = 12;
const IA5_STRING = 22;
/** The other names that are shown, with the type of string that each must have. */
const OTHER_NAMES: Record<string, [label: string, type: int] | undefined> = {
  "1.3.6.1.5.5.7.8.9": ["SmtpUTF8Mailbox", UTF8_STRING],
  "1.3.6.1.5.5.7.8.5": ["XmppAddr", UTF8_STRING],
  "1.3.6.1.5.5.7.8.7": ["SRVName", IA5_STRING],
  "1.3.6.1.4.1.311.20.2.3": ["UPN", UTF8_STRING],
  "1.3.6.1.5.5.7.8.8": ["NAIRealm", UTF8_STRING],
};

export function stringBytes(string: int): Buffer {
  return bytesAt(lib.ASN1_STRING_get0_data(string), lib.ASN1_STRING_length(string));
}

export function nameText(name: int, flags = ONE_PER_LINE): string {
  return written((bio) => lib.X509_NAME_print_ex(bio, name, 0, flags) + 1).toString();
}

/** A part that occurs more than once has an array. */
export function nameParts(name: int): Record<string, string | string[]> {
  const parts: Record<string, string | string[]> = Object.create(null);
  for (let index = 0; index < lib.X509_NAME_entry_count(name); index++) {
    const entry = lib.X509_NAME_get_entry(name, index);
    const type = lib.X509_NAME_ENTRY_get_object(entry);
    const nid = lib.OBJ_obj2nid(type);
    const key = (nid === 0 ? dottedName(type) : lib.OBJ_nid2sn(nid))!;
    const length = check(lib.ASN1_STRING_to_UTF8(first, lib.X509_NAME_ENTRY_get_data(entry)) + 1) - 1;
    const value = takeBytes(first.word, length).toString();
    parts[key] = key in parts ? [parts[key], value].flat() : value;
  }
  return parts;
}

/** A name that could be mistaken for several, or for another, is written as a JSON string that has no comma. */
function safely(text: string, isUtf8: boolean): string {
  const isUnsafe = (unit: string): boolean => unit === "," || unit < " " || (isUtf8 ? unit === "\x7f" : unit > "~");
  const units = text.split("");
  if (!units.some((unit) => isUnsafe(unit) || `"\\'`.includes(unit))) return text;
  const escape = (unit: string): string =>
    isUnsafe(unit)
      ? `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`
      : `"\\`.includes(unit)
        ? `\\${unit}`
        : unit;
  return `"${units.map(escape).join("")}"`;
}

function addressText(bytes: Buffer): string {
  if (bytes.length === 4) return bytes.join(".");
  if (bytes.length !== 16) return `<invalid length=${bytes.length}>`;
  return Array.from({ length: 8 }, (_, index) => (256 * bytes[2 * index] + bytes[2 * index + 1]).toString(16))
    .join(":")
    .toUpperCase();
}

/** An `OTHERNAME` is an identifier and a value, which is a type and a string. */
function otherText(name: int): string {
  const [label, type] = OTHER_NAMES[dottedName($loadForeign(name, WORD))!] ?? [];
  const value = $loadForeign(name + WORD, WORD);
  if (type !== $loadForeign(value, 4)) return "<unsupported>";
  const text = stringBytes($loadForeign(value + WORD, WORD)).toString(type === UTF8_STRING ? "utf8" : "latin1");
  return safely(`${label}:${text}`, type === UTF8_STRING);
}

export function generalNameText(name: int): string {
  const value = lib.GENERAL_NAME_get0_value(name, first);
  const ascii = (): string => safely(stringBytes(value).toString("latin1"), false);
  switch (first.int as Kind) {
    case Kind.Dns:
      return `DNS:${ascii()}`;
    case Kind.Email:
      return `email:${ascii()}`;
    case Kind.Uri:
      return `URI:${ascii()}`;
    case Kind.Ip:
      return `IP Address:${addressText(stringBytes(value))}`;
    case Kind.Directory:
      return `DirName:${safely(nameText(value, ON_ONE_LINE), true)}`;
    case Kind.RegisteredId:
      return `Registered ID:${dottedName(value)}`;
    case Kind.Other:
      return `othername:${otherText(value)}`;
    case Kind.X400:
      return "X400Name:<unsupported>";
    case Kind.EdiParty:
      return "EdiPartyName:<unsupported>";
  }
}
