// A program among others in a shell: pipes that close, fill or trickle, odd descriptors, and signals.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { build, execute, ROOT, scratchFolder } from "./support.js";

const tool = build(join(ROOT, "test/programs/io/tool.mjs"), ["--opt=0"]);

const AS_UNDER_NODE = [
  ["input that is not UTF-8", String.raw`printf 'a\377b' | $T whole`, '"a�b"\n'],
  ["a closed input is empty", "$T whole <&-; $T lines <&-; $T lines </", '""\n'],
  ["input by its device", "printf abc | $T device", "3\n"],
  ["every kind of line end", String.raw`printf 'a\r\n\351\n\nb\rlast' | $T lines`, '"a"\n"�"\n""\n"b"\n"last"\n'],
  ["input that never ends can be left", "yes | $T firstLine", "[ 'y' ]\n"],
  ["a question", "echo Ann | $T ask", "Name? Hello, Ann\n"],
  ["a short read", "printf abc | $T shortReads", "[ 3, 0 ]\n"],
  ["a slow reader gets everything", "head -c 30000000 /dev/zero | $T copy | (sleep 0.2; wc -c)", "30000000\n"],
  ["a large write outlasts the script", "($T large; echo $? >&2) | (sleep 0.2; wc -c)", "5000000\n", "2\n"],
  ["a write says when it has gone", "$T drains | (sleep 0.2; wc -c)", "1000000\n", "false 0 first,second\n"],
  ["a pipeline fails when its reader goes", "$T copyFile /dev/zero | head -c 3 | wc -c", "3\n", "EPIPE\n"],
  ["so does a loop of writes", "($T untilClosed; echo $? >&2) | head -n 1", "a line of output\n", "EPIPE write\n5\n"],
  ["and a write's callback hears of it", "$T byCallbacks | head -n 1", "more\n", "EPIPE\n"],
  ["the console does not mind", "($T logs; echo $? >&2) | head -n 1", "0\n", "done\n0\n"],
  ["a full disk", "$T untilClosed >/dev/full; echo $?", "5\n", "ENOSPC write\n"],
  ["all ways of writing keep their order", "$T mixed 2>&1 | xargs", "one two three four five six seven eight nine\n"],
  ["output survives a signal", "$T busy 2>&1 | cat; true", "working\nstill working\n", /^(Terminated\n)?$/],
  ["a parent sees the end of the output", "$T endsEarly", "ended before the child\n"],
  ["processes share a clock", "$T clock", "true\n"],
  ["a file that is lost while open is an error", "$T losesHandle", "ERR_INVALID_STATE\n"],
  ["a signal can be handled", "$T graceful", "SIGINT\n"],
  ["readline's memory does not grow", "yes 'a line of some length' | head -n 4000000 | $T growth", "4000000 true\n"],
];

/** Where Node would cut the output short, mix it up or keep it all in memory. */
const BEYOND_NODE = [
  ["exiting waits for a slow reader", "($T exitsAtOnce; echo $? >&2) | (sleep 0.2; wc -c)", "5000000\n", "3\n"],
  ["but not for one that never reads", "mkfifo $F; exec 3<>$F; $T exitsAtOnce >&3; echo $?", "3\n"],
  [
    "both outputs keep their order in a full pipe",
    "$T interleaved 2>&1 | (sleep 0.2; awk '$1 == NR' | wc -l)",
    "50000\n",
  ],
  ["a flood of output is slowed to its reader", "$T flood | (sleep 0.5; wc -c)", "200000000\n", "true\n"],
  ["memory outside the heap is given back", "$T listings", "600000 true\n"],
];

for (const [name, script, stdout, stderr = ""] of [...AS_UNDER_NODE, ...BEYOND_NODE]) {
  test(name, () => {
    const result = execute("sh", ["-c", script], {
      env: { T: tool, F: join(scratchFolder(), "file") },
      timeout: 60_000,
    });
    assert.equal(result.stdout, stdout);
    if (typeof stderr === "string") assert.equal(result.stderr, stderr);
    else assert.match(result.stderr, stderr);
  });
}

test("no odd argument to a function of Node's modules crashes the program", () => {
  const program = build(join(ROOT, "test/programs/odd-arguments.mjs"), ["--opt=0"]);
  const { stdout, stderr, signal } = execute(program, ["40"]);
  assert.match(stdout.trim().split("\n").at(-1), /^\d{3,} tried$/, `${signal} in ${stdout.slice(-40)}${stderr}`);
});

test("idle connections are not named to the system again while another is busy", () => {
  const counter = join(scratchFolder(), "counter.so");
  assert.equal(
    execute("cc", ["-shared", "-fPIC", join(ROOT, "test/programs/io/count-polling.c"), "-o", counter, "-ldl"]).stderr,
    "",
  );
  assert.equal(execute(tool, ["idle"], { env: { LD_PRELOAD: counter } }).stdout, "true 0\n");
});
