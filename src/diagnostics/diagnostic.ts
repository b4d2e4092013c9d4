// Messages for the user, as data. Only the command line turns them into text.

export interface Source {
  readonly path: string;
  readonly text: string;
}

/** Offsets count UTF-16 code units. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Diagnostic {
  readonly severity: "error" | "warning";
  /** A stable name for this kind of message. */
  readonly id: string;
  readonly message: string;
  readonly source?: Source;
  readonly span?: Span;
  readonly notes?: readonly string[];
  readonly suggestion?: string;
}

export type Details = Pick<Diagnostic, "source" | "span" | "notes" | "suggestion">;

/** A fault in the user's input or machine. Any other exception is a fault in the compiler. */
export class BuildError extends Error {
  readonly diagnostic: Diagnostic;

  constructor(id: string, message: string, details: Details = {}) {
    super(message);
    const span = details.span && { start: details.span.start, end: details.span.end };
    this.diagnostic = { severity: "error", id, message, ...details, span };
  }
}

export function unsupported(source: Source, span: Span, construct: string): BuildError {
  return new BuildError("unsupported", `ingot cannot compile ${construct} yet`, { source, span });
}

export function isStackOverflow(error: unknown): boolean {
  return error instanceof RangeError && error.message.includes("call stack");
}

/** Throws on what is a fault in the compiler. Its stages recurse over syntax, so only a program's depth fills the stack. */
export function asDiagnostic(error: unknown): Diagnostic {
  if (error instanceof BuildError) return error.diagnostic;
  if (!isStackOverflow(error)) throw error;
  const suggestion = "Split its longest chain of expressions, functions or imports.";
  return { severity: "error", id: "too-deep", message: "The program is nested too deeply to compile", suggestion };
}
