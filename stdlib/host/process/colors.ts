// How many bits of colour the terminal shows, judging by the environment.
import { includes, startsWith } from "../text.ts";

enum Depth {
  None = 1,
  Basic = 4,
  Palette = 8,
  Full = 24,
}

function forcedDepth(level: string): Depth {
  if (level === "" || level === "1" || level === "true") return Depth.Basic;
  return level === "2" ? Depth.Palette : level === "3" ? Depth.Full : Depth.None;
}

function isColorTerminal(term: string): boolean {
  const marks = ["ansi", "color", "linux", "direct", "cygwin", "konsole", "putty", "rxvt", "screen", "xterm", "vt100"];
  for (let i = 0; i < marks.length; i++) if (includes(term, marks[i])) return true;
  return false;
}

export function colorDepth(): int {
  const forced = $getVariable("FORCE_COLOR");
  if (forced !== undefined) return forcedDepth(forced);
  const term = $getVariable("TERM") ?? "";
  if ($getVariable("NO_COLOR") || $getVariable("NODE_DISABLE_COLORS") || term === "dumb") return Depth.None;
  const colorTerm = $getVariable("COLORTERM");
  if ($getVariable("TMUX") || colorTerm === "truecolor" || colorTerm === "24bit") return Depth.Full;
  if (startsWith(term, "xterm-256")) return Depth.Palette;
  return colorTerm || isColorTerminal(term) ? Depth.Basic : Depth.None;
}
