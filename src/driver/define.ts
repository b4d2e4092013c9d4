// `--define`: a script of constants that runs ahead of the program, so that scopes shadow them as they do any global.
import { BuildError, type Source } from "../diagnostics/diagnostic.ts";

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

function statementFor(name: string, text: string): string {
  const [matched, inEnvironment] = /^(process\.env\.)?[A-Za-z_$][\w$]*$/.exec(name) ?? [];
  if (!matched) {
    throw new BuildError("usage", `Cannot define "${name}"`, {
      suggestion: "Name a global, such as DEBUG, or a variable, such as process.env.NODE_ENV.",
    });
  }
  if (!isJson(text)) {
    throw new BuildError("usage", `The value of ${name} must be JSON, not ${text || "nothing"}`, {
      suggestion: `For a string, keep its quotes from the shell: --define '${name}=${JSON.stringify(text)}'`,
    });
  }
  return `${inEnvironment ? "" : "const "}${name} = ${text};\n`;
}

export function definitions(define: Readonly<Record<string, string>> = {}): Source | undefined {
  const text = Object.entries(define).reduce((script, [name, value]) => script + statementFor(name, value), "");
  return text ? { path: "--define.js", text } : undefined;
}
