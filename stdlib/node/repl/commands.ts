// The commands that every REPL has.
import { readFileSync, statSync, writeFileSync } from "../fs/sync.ts";
import type { REPLServer } from "./server.ts";

export interface Command {
  help?: string;
  action(this: REPLServer, rest: string): void;
}

/** `perform` gives the line to print, if there is one. */
function fileCommand(
  help: string,
  verb: string,
  perform: (repl: REPLServer, file: string) => string | undefined,
): Command {
  function action(this: REPLServer, file: string): void {
    let message: string | undefined;
    try {
      message = file === "" ? 'The "file" argument must be specified' : perform(this, file);
    } catch {
      message = `Failed to ${verb}: ${file}`;
    }
    if (message) this.output!.write(`${message}\n`);
    this.displayPrompt();
  }
  return { help, action };
}

function save(repl: REPLServer, file: string): string {
  writeFileSync(file, repl.lines.join("\n"));
  return `Session saved to: ${file}`;
}

function load(repl: REPLServer, file: string): string | undefined {
  if (!statSync(file)!.isFile()) return `Failed to load: ${file} is not a valid file`;
  const text = readFileSync(file, "utf8") as string;
  repl._setEditorMode(true);
  repl.write(text);
  repl._setEditorMode(false);
  repl.write("\n");
  return undefined;
}

function showHelp(this: REPLServer): void {
  const names = Object.keys(this.commands).toSorted();
  const width = Math.max(...names.map((name) => name.length)) + 3;
  for (const name of names)
    this.output!.write(`${`.${name.padEnd(width)}${this.commands[name]!.help ?? ""}`.trimEnd()}\n`);
  this.output!.write("\nPress Ctrl+C to abort current expression, Ctrl+D to exit the REPL\n");
  this.displayPrompt();
}

function dropInput(this: REPLServer): void {
  this.clearBufferedCommand();
  this.displayPrompt();
}

function clear(this: REPLServer): void {
  if (!this.useGlobal) {
    this.output!.write("Clearing context...\n");
    this.resetContext();
  }
  dropInput.call(this);
}

function edit(this: REPLServer): void {
  this._setEditorMode(true);
  this.output!.write("// Entering editor mode (Ctrl+D to finish, Ctrl+C to cancel)\n");
}

export function standardCommands(repl: REPLServer): Record<string, Command> {
  return {
    break: { help: "Sometimes you get stuck, this gets you out", action: dropInput },
    clear: { help: repl.useGlobal ? "Alias for .break" : "Break, and also clear the local context", action: clear },
    exit: { help: "Exit the REPL", action: () => repl.close() },
    help: { help: "Print this help message", action: showHelp },
    save: fileCommand("Save all evaluated commands in this REPL session to a file", "save", save),
    load: fileCommand("Load JS from a file into the REPL session", "load", load),
    ...(repl.terminal && { editor: { help: "Enter editor mode", action: edit } }),
  };
}
