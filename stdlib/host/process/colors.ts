// How many bits of colour the terminal shows, judging by the environment.
import { includes, startsWith } from "../text.ts";

enum Depth {
  None = 1,
  Basic = 4,
  Palette = 8,
  Full = 24,
}

type Environment = Record<string, string | undefined> | undefined;

function variable(environment: Environment, name: string): string | undefined {
  return environment === undefined ? $getVariable(name) : environment[name];
}

function hasAny(environment: Environment, names: string[]): boolean {
  for (let i = 0; i < names.length; i++) if (variable(environment, names[i]) !== undefined) return true;
  return false;
}

function forcedDepth(level: string): Depth {
  if (level === "" || level === "1" || level === "true") return Depth.Basic;
  return level === "2" ? Depth.Palette : level === "3" ? Depth.Full : Depth.None;
}

/** The log viewers of build services. */
function serviceDepth(environment: Environment): Depth {
  if (hasAny(environment, ["CIRCLECI", "GITEA_ACTIONS", "GITHUB_ACTIONS"])) return Depth.Full;
  return hasAny(environment, ["APPVEYOR", "BUILDKITE", "DRONE", "GITLAB_CI", "TRAVIS"]) ? Depth.Palette : Depth.None;
}

function isColorTerminal(term: string): boolean {
  const marks = ["ansi", "color", "linux", "direct", "cygwin", "konsole", "putty", "rxvt", "screen", "xterm", "vt100"];
  for (let i = 0; i < marks.length; i++) if (includes(term, marks[i])) return true;
  return false;
}

/** `given` stands in for `process.env`. */
export function colorDepth(given?: unknown): int {
  const environment = given as Environment;
  const forced = variable(environment, "FORCE_COLOR");
  if (forced !== undefined) return forcedDepth(forced);
  const term = variable(environment, "TERM") ?? "";
  if (variable(environment, "NO_COLOR") || variable(environment, "NODE_DISABLE_COLORS") || term === "dumb")
    return Depth.None;
  if (variable(environment, "TMUX")) return Depth.Full;
  if (hasAny(environment, ["CI"])) return serviceDepth(environment);
  const colorTerm = variable(environment, "COLORTERM");
  if (colorTerm === "truecolor" || colorTerm === "24bit" || term === "xterm-kitty" || includes(term, "truecolor"))
    return Depth.Full;
  if (startsWith(term, "xterm-256")) return Depth.Palette;
  return colorTerm || isColorTerminal(term) ? Depth.Basic : Depth.None;
}
