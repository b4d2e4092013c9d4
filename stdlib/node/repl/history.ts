// Keeps a REPL's history in a file, with the latest line first.
import { nextTick } from "../../host/loop/ticks.ts";
import { readFileSync, writeFileSync } from "../fs/sync.ts";
import { homedir } from "../os.ts";
import { join } from "../path/functions.ts";
import type { REPLServer } from "./server.ts";

export interface HistoryOptions {
  filePath?: string;
  size?: int;
  removeHistoryDuplicates?: boolean;
  onHistoryFileLoaded?: Callable;
}

const OWNER_ONLY = 0o600;

function useFile(repl: REPLServer, path: string): void {
  const earlier = readFileSync(path, { encoding: "utf8", flag: "a+" }) as string;
  repl.history.push(...earlier.split(/\r?\n/).filter(Boolean));
  repl.history.splice(repl.historySize);
  repl.on("history", (lines: string[]) => writeFileSync(path, lines.join("\n")));
}

export function keepHistory(repl: REPLServer, options: HistoryOptions): void {
  const { filePath = join(homedir(), ".node_repl_history"), onHistoryFileLoaded } = options;
  repl.historySize = options.size ?? repl.historySize;
  repl.removeHistoryDuplicates = options.removeHistoryDuplicates ?? repl.removeHistoryDuplicates;
  const path = filePath.trim();
  try {
    if (path !== "") {
      writeFileSync(path, "", { flag: "a", mode: OWNER_ONLY });
      useFile(repl, path);
    }
  } catch {
    repl.output!.write("\nError: Could not open history file.\nREPL session history will not be persisted.\n");
  }
  if (onHistoryFileLoaded) nextTick(onHistoryFileLoaded, null, repl);
}
