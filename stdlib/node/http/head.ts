// The head of a message that has come in, and what its fields say about its body and its connection.
import { isNamed, listsToken, trimBlanks } from "./syntax.ts";

const LENGTH_LIMIT = 2 ** 64;

export type Fault = [code: string, reason: string];

export class Head {
  /** A request has a method and a target, and a response a status and a reason. */
  method = "";
  target = "";
  status: int = 0;
  reason = "";
  major: int = 1;
  minor: int = 1;
  /** Each name, followed by its value. */
  fields: string[] = [];
  /** -1 if none is given. */
  contentLength: number = -1;
  isEncoded = false;
  isChunked = false;
  asksToClose = false;
  asksToKeep = false;
  asksToUpgrade = false;
  namesUpgrade = false;
  hasHost = false;
  expectation: string | undefined = undefined;

  get hasBody(): boolean {
    return this.isEncoded || this.contentLength > 0;
  }

  get allowsAnother(): boolean {
    return this.major > 0 && this.minor > 0 ? !this.asksToClose : this.asksToKeep;
  }
}

function noteLength(head: Head, value: string, allowsBoth: boolean): Fault | undefined {
  if (head.isEncoded && !allowsBoth)
    return ["INVALID_CONTENT_LENGTH", "Content-Length can't be present with Transfer-Encoding"];
  if (value === "") return ["INVALID_CONTENT_LENGTH", "Empty Content-Length"];
  if (head.contentLength >= 0) return ["UNEXPECTED_CONTENT_LENGTH", "Duplicate Content-Length"];
  for (let i: int = 0; i < value.length; i++) {
    const unit = $stringUnit(value, i);
    if (unit < 48 || unit > 57) return ["INVALID_CONTENT_LENGTH", "Invalid character in Content-Length"];
  }
  head.contentLength = +value;
  return head.contentLength < LENGTH_LIMIT ? undefined : ["INVALID_CONTENT_LENGTH", "Content-Length overflow"];
}

/** A body is chunked if that is its last coding. In a request, no coding may follow that one. */
function noteCodings(head: Head, value: string, allowsBoth: boolean): Fault | undefined {
  if (head.contentLength >= 0 && !allowsBoth)
    return ["INVALID_TRANSFER_ENCODING", "Transfer-Encoding can't be present with Content-Length"];
  if (value === "") return ["INVALID_TRANSFER_ENCODING", "Invalid `Transfer-Encoding` header value"];
  head.isEncoded = true;
  for (const coding of value.split(",")) {
    if (head.isChunked && head.method !== "" && !allowsBoth)
      return ["INVALID_TRANSFER_ENCODING", "Invalid `Transfer-Encoding` header value"];
    // Parsers disagree about a tab after the word.
    head.isChunked = isNamed(trimBlanks(coding), "chunked") && !coding.trimStart().includes("\t");
  }
  return undefined;
}

function noteConnection(head: Head, value: string): void {
  if (isNamed(value, "keep-alive")) head.asksToKeep = true;
  else {
    head.asksToClose ||= listsToken(value, "close");
    head.asksToKeep ||= listsToken(value, "keep-alive");
    head.asksToUpgrade ||= listsToken(value, "upgrade");
  }
}

export function framesBody(name: string): boolean {
  return isNamed(name, "content-length") || isNamed(name, "transfer-encoding");
}

/** `untrimmed` is the value with the blanks that followed it. */
export function noteField(
  head: Head,
  name: string,
  value: string,
  untrimmed: string,
  allowsBoth: boolean,
): Fault | undefined {
  switch (name.length) {
    case 4:
      head.hasHost ||= isNamed(name, "host");
      break;
    case 6:
      if (isNamed(name, "expect")) head.expectation = head.expectation ? `${head.expectation}, ${value}` : value;
      break;
    case 7:
      head.namesUpgrade ||= value !== "" && isNamed(name, "upgrade");
      break;
    case 10:
    case 16:
      if (isNamed(name, "connection") || isNamed(name, "proxy-connection")) noteConnection(head, value);
      break;
    case 14:
      return isNamed(name, "content-length") ? noteLength(head, value, allowsBoth) : undefined;
    case 17:
      return isNamed(name, "transfer-encoding") ? noteCodings(head, untrimmed, allowsBoth) : undefined;
  }
  return undefined;
}
