// How the REPL shows an error.

/** The frames from the input's own top level down are the REPL's business. */
function trimStack(error: Error): void {
  if (typeof error.stack !== "string") return;
  const lines = error.stack.replace(/^REPL\d+:\d+\n/, "").split("\n");
  const end =
    error.name === "SyntaxError"
      ? lines.findIndex((line) => /^\s+at /.test(line))
      : lines.findLastIndex((line) => /^\s+at REPL\d+:/.test(line));
  Reflect.set(error, "stack", lines.slice(0, end < 0 ? undefined : end).join("\n"));
}

export function describeUncaught(error: unknown, show: (value: unknown) => string, width: number): string {
  if (error instanceof Error) trimStack(error);
  const shown = show(error);
  const text = error instanceof Error ? shown.replace(/^\[(.*?)\](?=$| \{\n)/s, "$1") : shown;
  const heading = /^\[?(?:[A-Z][a-z\d_]*)*Error.*/m.exec(text);
  if (!heading) return `Uncaught${text.includes("\n") ? ":\n" : " "}${text}\n`;
  const prefix = heading[0].length > width ? "Uncaught:\n" : "Uncaught ";
  return `${text.slice(0, heading.index)}${prefix}${text.slice(heading.index)}\n`;
}
