// Reads the first line and the fields of a message (RFC 9112, 2 to 5), from bytes that may come in any pieces.
// It looks at each byte once, and refuses a message at the first byte that cannot be right.
import { framesBody, Head, noteField } from "./head.ts";
import { METHODS } from "./names.ts";
import {
  Class,
  CR,
  isOfClass,
  LF,
  type ParseError,
  parseError,
  skip,
  SPACE,
  trimBlanks,
  Validation,
} from "./syntax.ts";

/** What the next byte belongs to. */
enum Part {
  Method,
  Target,
  Version,
  Status,
  Reason,
  StartLineFeed,
  FieldStart,
  Name,
  ValueStart,
  Value,
  ValueFeed,
  LastFeed,
  Over,
}

const STAR = 42;
const SLASH = 47;
const COLON = 58;
const VERSION_LENGTH = "HTTP/1.1".length;
const VERSIONS = ["HTTP/1.0", "HTTP/0.9", "HTTP/2.0"];
const AUTHORITY_FORM = /^(?:[\w\-.!~*'()%;:&=+$,[\]]|@(?!@))*(?:[/?]|$)/;
const SCHEME = /^[a-z]+:\/\//i;

const knownMethods = new Set(METHODS);

/** How much of the text agrees with one of the words. */
function agreeingLength(text: string, words: string[]): int {
  let length = 0;
  while (length < text.length && words.some((word) => word.startsWith(text.slice(0, length + 1)))) length++;
  return length;
}

/** What is wrong with a request's target. A path must start with a slash, so that it cannot extend an origin. */
function faultOfTarget(method: string, target: string): string | undefined {
  const first = $stringUnit(target, 0);
  if (method !== "CONNECT" && (first === SLASH || first === STAR)) return undefined;
  const scheme = method === "CONNECT" ? "" : SCHEME.exec(target)?.[0];
  if (scheme === undefined)
    return /^[a-z]/i.test(target) ? "Unexpected char in url schema" : "Unexpected start char in url";
  return AUTHORITY_FORM.test(target.slice(scheme.length)) ? undefined : "Unexpected char in url server";
}

// These three take only what is usual, and leave the rest to be read byte by byte.
function takeRequestLine(head: Head, start: string[]): boolean {
  const method = (head.method = start[0]);
  head.target = start[1];
  const isUsualMethod = method === "GET" || (method !== "CONNECT" && knownMethods.has(method));
  return isUsualMethod && $stringUnit(head.target, 0) === SLASH && start[2] === "HTTP/1.1";
}

function takeStatusLine(head: Head, start: string[]): boolean {
  head.status = +start[1];
  head.reason = start[2];
  return start[0] === "HTTP/1.1" && /^\d{3}$/.test(start[1]);
}

function noteFields(head: Head): boolean {
  const { fields } = head;
  for (let i: int = 0; i < fields.length; i += 2)
    if (noteField(head, fields[i], fields[i + 1], fields[i + 1], false)) return false;
  return true;
}

export class HeadReader {
  head = new Head();
  /** Where fields go: the head's own, or a list of trailers. */
  fields: string[] = this.head.fields;
  error: ParseError | undefined = undefined;
  readonly #isInsecure: boolean;
  readonly #valueClass: int;
  readonly #maxBytes: number;
  #part = Part.Over;
  /** So much of the current part as has come. */
  #text = "";
  /** Empty while a folded line continues the last value. */
  #name = "";
  /** Of the target or the reason, the names and the values. */
  #size: int = 0;

  constructor(validation: Validation, maxBytes: number) {
    this.#isInsecure = validation === Validation.Insecure;
    this.#valueClass = [Class.Text, Class.LaxText, Class.Line][validation];
    this.#maxBytes = maxBytes;
  }

  get isOver(): boolean {
    return this.#part === Part.Over;
  }

  /** Reads a whole head at once if it can, and gives the position after what was used. */
  begin(isRequest: boolean, bytes: Uint8Array, at: int, to: int): int {
    const head = (this.head = new Head());
    const start: string[] = [];
    const end = $splitHead(bytes, at, to - at < this.#maxBytes ? to : at + this.#maxBytes, start, head.fields);
    const isTaken =
      end > 0 && (isRequest ? takeRequestLine(head, start) : takeStatusLine(head, start)) && noteFields(head);
    if (!isTaken) {
      this.head = new Head();
      this.#part = isRequest ? Part.Method : Part.Version;
      this.#size = 0;
    }
    this.fields = this.head.fields;
    return isTaken ? end : at;
  }

  beginTrailers(): void {
    this.fields = [];
    this.#part = Part.FieldStart;
    this.#size = 0;
  }

  /** Gives the position after what was used. */
  read(bytes: Uint8Array, from: int, to: int): int {
    let at: int = from;
    while (at < to && this.#part !== Part.Over)
      at = this.#part >= Part.FieldStart ? this.#stepInFields(bytes, at, to) : this.#stepInStartLine(bytes, at, to);
    return at;
  }

  #fail(code: string, reason: string, at: int): int {
    this.error = parseError(code, reason, at);
    this.#part = Part.Over;
    return at;
  }

  #gather(bytes: Uint8Array, from: int, to: int): string {
    const piece = $decodeLatin1(bytes, from, to, 0xff);
    return (this.#text = this.#text === "" ? piece : this.#text + piece);
  }

  #enter(part: Part, at: int): int {
    this.#part = part;
    this.#text = "";
    return at;
  }

  /** Gathers the bytes of a class, which count towards the limit. Gives `to` unless the part ends before that. */
  #gatherCounted(bytes: Uint8Array, at: int, to: int, wanted: int): int {
    const end = skip(bytes, at, to, wanted);
    this.#size += end - at;
    if (this.#size >= this.#maxBytes) {
      this.#fail("HEADER_OVERFLOW", "Header overflow", end);
      return to;
    }
    this.#gather(bytes, at, end);
    return end;
  }

  /** `next` takes the line feed. */
  #endLine(byte: int, at: int, next: Part, code: string, reason: string): int {
    if (byte === CR) return this.#enter(next, at + 1);
    return byte === LF && this.#isInsecure ? this.#enter(next, at) : this.#fail(code, reason, at);
  }

  #readMethod(bytes: Uint8Array, at: int, to: int): int {
    const end = skip(bytes, at, to, Class.Token);
    const method = this.#gather(bytes, at, end);
    if (end < to && bytes[end] === SPACE && (method === "GET" || knownMethods.has(method))) {
      this.head.method = method;
      return this.#enter(Part.Target, end + 1);
    }
    const length = agreeingLength(method, METHODS);
    if (end === to && length === method.length) return to;
    const reason = knownMethods.has(method.slice(0, length))
      ? "Expected space after method"
      : "Invalid method encountered";
    return this.#fail("INVALID_METHOD", reason, Math.max(0, end - method.length + length));
  }

  #readTarget(bytes: Uint8Array, at: int, to: int): int {
    if (bytes[at] === SPACE && this.#text === "") return at + 1;
    const end = this.#gatherCounted(bytes, at, to, Class.Visible);
    if (end === to) return to;
    const head = this.head;
    const byte = bytes[end];
    if (this.#text === "" || (byte !== SPACE && byte !== CR && byte !== LF))
      return this.#fail("INVALID_URL", "Invalid characters in url", end);
    const fault = faultOfTarget(head.method, this.#text);
    if (fault) return this.#fail("INVALID_URL", fault, at);
    head.target = this.#text;
    if (byte === SPACE) return this.#enter(Part.Version, end + 1);
    head.major = 0;
    head.minor = 9;
    return this.#enter(Part.StartLineFeed, byte === CR ? end + 1 : end);
  }

  #readVersion(bytes: Uint8Array, at: int, to: int): int {
    const isRequest = this.head.method !== "";
    if (bytes[at] === SPACE && isRequest && this.#text === "") return at + 1;
    const end = Math.min(to, at + VERSION_LENGTH - this.#text.length);
    const version = this.#gather(bytes, at, end);
    if (version !== "HTTP/1.1") {
      const length = agreeingLength(version, VERSIONS);
      const position = Math.max(0, end - version.length + length);
      if (length < version.length && length < "HTTP/".length)
        return this.#fail("INVALID_CONSTANT", "Expected HTTP/, RTSP/ or ICE/", position);
      if (length < version.length && !(this.#isInsecure && /^HTTP\/\d(?:\.\d?)?$/.test(version)))
        return this.#fail("INVALID_VERSION", "Invalid HTTP version", position);
      this.head.major = +version[5] || 0;
      this.head.minor = +version[7] || 0;
    } else this.head.major = this.head.minor = 1;
    if (end === to) return to;
    if (isRequest)
      return this.#endLine(bytes[end], end, Part.StartLineFeed, "INVALID_VERSION", "Expected CRLF after version");
    if (bytes[end] !== SPACE) return this.#fail("INVALID_VERSION", "Expected space after version", end);
    return this.#enter(Part.Status, end + 1);
  }

  #readStatus(bytes: Uint8Array, at: int): int {
    const byte = bytes[at];
    if (this.#text.length < 3) {
      if (byte < 48 || byte > 57) return this.#fail("INVALID_STATUS", "Invalid status code", at);
      this.head.status = +this.#gather(bytes, at, at + 1);
      return at + 1;
    }
    if (byte === SPACE) return this.#enter(Part.Reason, at + 1);
    return this.#endLine(byte, at, Part.StartLineFeed, "INVALID_STATUS", "Invalid response status");
  }

  #stepInStartLine(bytes: Uint8Array, at: int, to: int): int {
    switch (this.#part) {
      case Part.Method:
        return this.#readMethod(bytes, at, to);
      case Part.Target:
        return this.#readTarget(bytes, at, to);
      case Part.Version:
        return this.#readVersion(bytes, at, to);
      case Part.Status:
        return this.#readStatus(bytes, at);
      case Part.Reason: {
        const end = this.#gatherCounted(bytes, at, to, Class.Line);
        if (end === to) return to;
        this.head.reason = this.#text;
        return this.#endLine(
          bytes[end],
          end,
          Part.StartLineFeed,
          "CR_EXPECTED",
          "Missing expected CR after response line",
        );
      }
      default:
        return bytes[at] === LF
          ? this.#enter(Part.FieldStart, at + 1)
          : this.#fail("STRICT", "Expected LF after CR", at);
    }
  }

  #startField(byte: int, at: int): int {
    if (isOfClass(byte, Class.Token)) return this.#enter(Part.Name, at);
    if (byte === CR || byte === LF)
      return this.#endLine(byte, at, Part.LastFeed, "INVALID_HEADER_TOKEN", "Invalid header field char");
    const { fields } = this;
    if (!isOfClass(byte, Class.Blank)) return this.#fail("INVALID_HEADER_TOKEN", "Invalid header token", at);
    if (fields.length === 0) return this.#fail("UNEXPECTED_SPACE", "Unexpected space after start line", at);
    if (!this.#isInsecure || framesBody(fields[fields.length - 2]))
      return this.#fail("INVALID_HEADER_TOKEN", "Unexpected whitespace after header value", at);
    this.#name = "";
    return this.#enter(Part.Value, at);
  }

  #readName(bytes: Uint8Array, at: int, to: int): int {
    const end = this.#gatherCounted(bytes, at, to, Class.Token);
    if (end === to) return to;
    if (bytes[end] !== COLON) return this.#fail("INVALID_HEADER_TOKEN", "Invalid header token", end);
    this.#name = this.#text;
    return this.#enter(Part.ValueStart, end + 1);
  }

  #readValue(bytes: Uint8Array, at: int, to: int): int {
    const end = this.#gatherCounted(bytes, at, to, this.#valueClass);
    if (end === to) return to;
    const byte = bytes[end];
    if (byte !== CR && byte !== LF) return this.#fail("INVALID_HEADER_TOKEN", "Invalid header value char", end);
    const { fields } = this;
    const text = this.#text;
    if (this.#name === "") fields.push(trimBlanks(fields.pop() + text));
    else {
      const value = text !== "" && isOfClass($stringUnit(text, text.length - 1), Class.Blank) ? trimBlanks(text) : text;
      const fault = noteField(this.head, this.#name, value, text, this.#isInsecure);
      if (fault) return this.#fail(fault[0], fault[1], end);
      fields.push(this.#name, value);
    }
    return this.#endLine(byte, end, Part.ValueFeed, "CR_EXPECTED", "Missing expected CR after header value");
  }

  #stepInFields(bytes: Uint8Array, at: int, to: int): int {
    const byte = bytes[at];
    switch (this.#part) {
      case Part.FieldStart:
        return this.#startField(byte, at);
      case Part.Name:
        return this.#readName(bytes, at, to);
      case Part.ValueStart:
        return isOfClass(byte, Class.Blank) ? at + 1 : this.#enter(Part.Value, at);
      case Part.Value:
        return this.#readValue(bytes, at, to);
      case Part.ValueFeed:
        if (byte !== LF) return this.#fail("LF_EXPECTED", "Missing expected LF after header value", at);
        return this.#enter(Part.FieldStart, at + 1);
      default:
        return byte === LF ? this.#enter(Part.Over, at + 1) : this.#fail("STRICT", "Expected LF after headers", at);
    }
  }
}
