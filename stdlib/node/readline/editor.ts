// Edits a line on a terminal, with a history and completion.
import { displayWidth } from "../../host/inspect/width.ts";
import { process } from "../../host/process/process.ts";
import { kill } from "../../host/process/signals.ts";
import { stripVTControlCharacters } from "../util/style.ts";
import { clearScreenDown, cursorTo, moveCursor } from "./cursor.ts";
import type { Interface } from "./interface.ts";
import type { Key } from "./keys.ts";
import { KillRing, Revisions } from "./revisions.ts";

export type Completion = [candidates: string[], stem: string];

export interface Position {
  cols: int;
  rows: int;
}

const WORD_BEFORE = /(?:[^\w\s]+|\w+)?\s*$/;
const WORD_AFTER = /^(?:\s+|[^\w\s]+|\w+)?\s*/;

/** The keys that are other names for keys. */
const SYNONYMS: Record<string, string | undefined> = {
  "ctrl-a": "home",
  "ctrl-e": "end",
  "ctrl-b": "left",
  "ctrl-f": "right",
  "ctrl-p": "up",
  "ctrl-n": "down",
  "ctrl-h": "backspace",
  "meta-b": "ctrl-left",
  "meta-f": "ctrl-right",
  "meta-backspace": "ctrl-w",
  "ctrl-backspace": "ctrl-w",
  "meta-d": "ctrl-delete",
  "meta-delete": "ctrl-delete",
  "ctrl-shift-backspace": "ctrl-u",
  "ctrl-shift-delete": "ctrl-k",
};

/** These have no name. */
const BY_SEQUENCE: Record<string, string | undefined> = { "\x1f": "undo", "\x1e": "redo" };

function widthWithTabs(row: string, tabSize: int): int {
  const [first, ...rest] = row.split("\t").map(displayWidth);
  return rest.reduce((column, width) => column + tabSize - (column % tabSize) + width, first);
}

export function commonPrefix(texts: string[]): string {
  return texts.reduce((prefix, text) => {
    while (!text.startsWith(prefix)) prefix = prefix.slice(0, -1);
    return prefix;
  });
}

export class Editor {
  /** The row of the cursor, from that of the prompt. */
  private row = 0;
  private historyIndex = -1;
  /** What was typed before the history was entered. Only lines that start with it are offered. */
  private draft: string | undefined = undefined;
  private readonly cuts = new KillRing();
  private readonly revisions = new Revisions();
  private previousKey = "";

  constructor(
    private readonly owner: Interface,
    private readonly onLine: (line: string) => void,
  ) {}

  private positionAfter(text: string): Position {
    const { columns } = this.owner;
    const widths = stripVTControlCharacters(this.owner.getPrompt() + text)
      .split("\n")
      .map((row) => widthWithTabs(row, this.owner.tabSize));
    const last = widths.pop()!;
    const rows = widths.reduce((sum, width) => sum + (Math.ceil(width / columns) || 1), 0);
    return { cols: last % columns, rows: rows + Math.floor(last / columns) };
  }

  cursorPosition(): Position {
    return this.positionAfter(this.owner.line.slice(0, this.owner.cursor));
  }

  redraw(): void {
    const { output, line } = this.owner;
    const [end, cursor] = [this.positionAfter(line), this.cursorPosition()];
    moveCursor(output, 0, -this.row);
    cursorTo(output, 0);
    clearScreenDown(output);
    this.owner._writeToOutput(this.owner.getPrompt() + line);
    // A terminal starts the next row only when something is written there.
    if (end.cols === 0) this.owner._writeToOutput(" ");
    cursorTo(output, cursor.cols);
    moveCursor(output, 0, cursor.rows - end.rows);
    this.row = cursor.rows;
  }

  private moveTo(index: int): void {
    const from = this.cursorPosition();
    this.owner.cursor = index;
    const to = this.cursorPosition();
    if (from.rows === to.rows) moveCursor(this.owner.output, to.cols - from.cols, 0);
    else this.redraw();
  }

  private replace(from: int, to: int, text: string): void {
    const { owner } = this;
    if (from === to && text === "") return;
    this.revisions.record(owner);
    const isAppended = from === owner.line.length;
    owner.line = owner.line.slice(0, from) + text + owner.line.slice(to);
    owner.cursor = from + text.length;
    if (isAppended && this.cursorPosition().rows === this.row) owner._writeToOutput(text);
    else this.redraw();
  }

  private cut(from: int, to: int): void {
    this.cuts.add(this.owner.line.slice(from, to));
    this.replace(from, to, "");
  }

  /** In the place of the one that has just been pasted. */
  private pasteEarlierCut(): void {
    const { cursor } = this.owner;
    const start = cursor - this.cuts.current.length;
    this.cuts.rotate();
    this.replace(start, cursor, this.cuts.current);
    this.previousKey = "ctrl-y";
  }

  /** Leaves what was typed on the screen, and starts below it. */
  startNewLine(): void {
    this.moveTo(this.owner.line.length);
    this.owner._writeToOutput("\r\n");
    this.owner.line = "";
    this.owner.cursor = this.row = 0;
  }

  private accept(): void {
    const { line, history, historySize, removeHistoryDuplicates } = this.owner;
    if (historySize > 0 && line.trim() !== "") {
      const earlier = history.indexOf(line);
      if (earlier === 0 || (earlier > 0 && removeHistoryDuplicates)) history.splice(earlier, 1);
      if (history.unshift(line) > historySize) history.pop();
      this.owner.emit("history", history);
    }
    this.startNewLine();
    this.revisions.clear();
    this.onLine(line);
  }

  private recall(step: int): void {
    const { history, line } = this.owner;
    const draft = (this.draft ??= line);
    let index = this.historyIndex + step;
    while (index in history && (!history[index].startsWith(draft) || history[index] === line)) index += step;
    if (index < -1 || index > history.length) return;
    this.historyIndex = index;
    this.owner.line = history[index] ?? draft;
    this.owner.cursor = this.owner.line.length;
    this.redraw();
  }

  private complete([all, stem]: Completion, lists: boolean): void {
    const { owner } = this;
    const candidates = all.filter((candidate) => candidate !== "");
    if (candidates.length === 0) return;
    const prefix = commonPrefix(candidates);
    if (prefix.length > stem.length && prefix.startsWith(stem))
      return this.replace(owner.cursor, owner.cursor, prefix.slice(stem.length));
    if (!lists) return;
    const width = Math.max(...candidates.map(displayWidth)) + 2;
    const perRow = owner.columns === Infinity ? 1 : Math.floor(owner.columns / width) || 1;
    const cells = candidates.map((text, index) => ((index + 1) % perRow === 0 ? `${text}\r\n` : text.padEnd(width)));
    owner._writeToOutput(`\r\n${cells.join("").trimEnd()}\r\n\r\n`);
    this.row = 0;
    this.redraw();
  }

  private suspend(): void {
    const { owner } = this;
    if (owner.emit("SIGTSTP")) return;
    owner.input.setRawMode?.(false);
    kill((process() as unknown as { pid: int }).pid, "SIGTSTP");
    owner.input.setRawMode?.(true);
    owner.emit("SIGCONT");
    this.redraw();
  }

  private type(text: string): void {
    text.split(/\r\n|[\r\n]/).forEach((part, index) => {
      if (index > 0) this.accept();
      this.replace(this.owner.cursor, this.owner.cursor, part);
    });
  }

  press(text: string | undefined, key: Key): void {
    const { owner, previousKey } = this;
    const { line, cursor } = owner;
    const modifier = key.ctrl ? (key.shift ? "ctrl-shift-" : "ctrl-") : key.meta ? "meta-" : "";
    const chord = `${modifier}${key.name}`;
    const name = (this.previousKey = BY_SEQUENCE[key.sequence!] ?? SYNONYMS[chord] ?? chord);
    if (name !== "up" && name !== "down") [this.draft, this.historyIndex] = [undefined, -1];
    const before = Math.max(0, cursor - (line.codePointAt(cursor - 2)! > 0xffff ? 2 : 1));
    const after = Math.min(line.length, cursor + (line.codePointAt(cursor)! > 0xffff ? 2 : 1));
    const wordStart = (): int => line.slice(0, cursor).search(WORD_BEFORE);
    const wordEnd = (): int => cursor + WORD_AFTER.exec(line.slice(cursor))![0].length;
    switch (name) {
      case "return":
        return this.accept();
      case "enter":
        return previousKey === "return" ? undefined : this.accept();
      case "left":
        return this.moveTo(before);
      case "right":
        return this.moveTo(after);
      case "home":
        return this.moveTo(0);
      case "end":
        return this.moveTo(line.length);
      case "ctrl-left":
        return this.moveTo(wordStart());
      case "ctrl-right":
        return this.moveTo(wordEnd());
      case "up":
        return this.recall(1);
      case "down":
        return this.recall(-1);
      case "backspace":
        return this.replace(before, cursor, "");
      case "delete":
        return this.replace(cursor, after, "");
      case "ctrl-w":
        return this.replace(wordStart(), cursor, "");
      case "ctrl-delete":
        return this.replace(cursor, wordEnd(), "");
      case "ctrl-u":
        return this.cut(0, cursor);
      case "ctrl-k":
        return this.cut(cursor, line.length);
      case "ctrl-y":
        return this.type(this.cuts.current);
      case "meta-y":
        return previousKey === "ctrl-y" ? this.pasteEarlierCut() : undefined;
      case "undo":
      case "redo":
        this.revisions[name](owner);
        return this.redraw();
      case "ctrl-c":
        return owner.emit("SIGINT") ? undefined : owner._interrupt("Ctrl+C");
      case "ctrl-d":
        return line === "" ? owner._interrupt("Ctrl+D") : this.replace(cursor, after, "");
      case "ctrl-z":
        return this.suspend();
      case "ctrl-l":
        cursorTo(owner.output, 0, 0);
        clearScreenDown(owner.output);
        return this.redraw();
    }
    if (name === "tab" && owner.completer)
      owner._complete(line.slice(0, cursor), (found) => this.complete(found, previousKey === "tab"));
    else if (text && !key.ctrl && !key.meta) this.type(text);
  }
}
