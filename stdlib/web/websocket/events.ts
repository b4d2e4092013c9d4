// CloseEvent (WebSockets Standard, 6) and ErrorEvent (HTML, 8.1.4.6).
import { Event } from "../event.ts";
import { defineInterface } from "../interface.ts";

export class CloseEvent extends Event {
  readonly #wasClean: boolean;
  readonly #code: int;
  readonly #reason: string;

  constructor(type: string, init: { wasClean?: boolean; code?: int; reason?: string } | null = null) {
    super(type, (init ?? {}) as object);
    this.#wasClean = !!init?.wasClean;
    this.#code = (init?.code ?? 0) & 0xffff;
    this.#reason = `${init?.reason ?? ""}`.toWellFormed();
  }

  get wasClean(): boolean {
    return this.#wasClean;
  }
  get code(): int {
    return this.#code;
  }
  get reason(): string {
    return this.#reason;
  }
}

interface ErrorDetails {
  message: string;
  filename: string;
  lineno: int;
  colno: int;
  error: unknown;
}

export class ErrorEvent extends Event {
  readonly #details: ErrorDetails;

  constructor(type: string, init: Partial<ErrorDetails> | null = null) {
    super(type, (init ?? {}) as object);
    const { message = "", filename = "", lineno = 0, colno = 0, error } = init ?? {};
    this.#details = { message: `${message}`, filename: `${filename}`, lineno: lineno >>> 0, colno: colno >>> 0, error };
  }

  get message(): string {
    return this.#details.message;
  }
  get filename(): string {
    return this.#details.filename;
  }
  get lineno(): int {
    return this.#details.lineno;
  }
  get colno(): int {
    return this.#details.colno;
  }
  get error(): unknown {
    return this.#details.error;
  }
}

for (const type of [CloseEvent, ErrorEvent]) defineInterface(type);
