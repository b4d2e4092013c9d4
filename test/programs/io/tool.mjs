// Things that command-line tools do with their standard streams. The first argument picks one.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  createReadStream,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  readSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { open } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { createInterface } from "node:readline";
import { createInterface as createPrompter } from "node:readline/promises";
import { pipeline } from "node:stream/promises";

const { stdin, stdout } = process;
const peakMegabytes = () => parseInt(readFileSync("/proc/self/status", "utf8").split("VmHWM:")[1]) / 1024;

const modes = {
  whole: () => console.log(JSON.stringify(readFileSync(0, "utf8"))),
  device: () => console.log(readFileSync("/dev/stdin").length),
  async lines() {
    for await (const line of createInterface({ input: stdin })) console.log(JSON.stringify(line));
  },
  async firstLine() {
    const lines = createInterface({ input: stdin });
    console.log(await once(lines, "line"));
    lines.close();
    stdin.destroy();
  },
  async ask() {
    const prompter = createPrompter({ input: stdin, output: stdout });
    console.log(`Hello, ${await prompter.question("Name? ")}`);
    prompter.close();
  },
  shortReads() {
    const counts = [];
    do counts.push(readSync(0, Buffer.alloc(100)));
    while (counts.at(-1) > 0);
    console.log(counts);
  },
  copy: () => pipeline(stdin, stdout),
  copyFile: () => pipeline(createReadStream(process.argv[3]), stdout).catch((error) => console.error(error.code)),
  async untilClosed() {
    stdout.on("error", (error) => {
      console.error(error.code, error.syscall);
      process.exit(5);
    });
    for (;;) if (!stdout.write("a line of output\n")) await once(stdout, "drain");
  },
  async byCallbacks() {
    stdout.on("error", () => {});
    for (let error; !error;)
      if ((error = await new Promise((resolve) => stdout.write("more\n", resolve)))) console.error(error.code);
  },
  async mixed() {
    console.log("one");
    writeSync(1, "two\n");
    stdout.write("three\n");
    execFileSync("echo", ["four"], { stdio: "inherit" });
    console.error("five");
    stdout.write("73 69 78 0a".replaceAll(" ", ""), "hex");
    await once(spawn("echo", ["seven"], { stdio: "inherit" }), "close");
    console.log("eight");
    writeFileSync("/dev/stdout", "nine\n");
  },
  large() {
    stdout.write(Buffer.alloc(5_000_000));
    process.exitCode = 2;
  },
  exitsAtOnce() {
    stdout.write(Buffer.alloc(5_000_000));
    process.exit(3);
  },
  interleaved() {
    for (let i = 1; i <= 50_000; i++) console[i % 2 ? "log" : "error"](`${i}`);
  },
  flood() {
    const line = "x".repeat(9999);
    for (let i = 0; i < 20_000; i++) console.log(line);
    console.error(peakMegabytes() < 100);
  },
  async drains() {
    const order = [];
    const accepted = stdout.write(Buffer.alloc(1_000_000), () => order.push("first"));
    stdout.write("", () => order.push("second"));
    await once(stdout, "drain");
    await new Promise((resolve) => stdout.end(resolve));
    console.error(accepted, stdout.writableLength, order.join());
  },
  async idle() {
    const server = createServer((socket) => socket.pipe(socket));
    await once(server.listen(0, "127.0.0.1"), "listening");
    const sockets = [];
    while (sockets.length < 300) {
      sockets.push(connect(server.address().port, "127.0.0.1").resume());
      await once(sockets.at(-1), "connect");
    }
    const exchange = () => {
      sockets[0].write("ping");
      return once(sockets[0], "data");
    };
    await exchange();
    const before = Number(process.env.POLLED_DESCRIPTORS);
    for (let i = 0; i < 100; i++) await exchange();
    console.log(before >= 600, process.env.POLLED_DESCRIPTORS - before);
    process.exit();
  },
  listings() {
    const folder = mkdtempSync(`${tmpdir()}/listings-`);
    for (let i = 0; i < 400; i++) writeFileSync(`${folder}/${`${i}`.padStart(250, "0")}`, "");
    let count = 0;
    for (let i = 0; i < 1500; i++) count += readdirSync(folder).length;
    rmSync(folder, { recursive: true });
    console.log(count, peakMegabytes() < 120);
  },
  async endsEarly() {
    if (process.argv[3]) return stdout.end("all", () => stdin.resume());
    const child = spawn(process.execPath, [process.argv[1], "endsEarly", "child"]);
    await once(child.stdout.resume(), "end");
    child.stdin.end();
    console.log("ended before the child");
  },
  clock() {
    if (process.argv[3]) return console.log(`${process.hrtime.bigint()}`);
    const [before, [seconds, nanoseconds]] = [process.hrtime.bigint(), process.hrtime()];
    const inChild = BigInt(execFileSync(process.execPath, [process.argv[1], "clock", "child"]));
    const between = BigInt(seconds) * 1_000_000_000n + BigInt(nanoseconds);
    console.log(before <= between && between < inChild && inChild < process.hrtime.bigint());
  },
  async losesHandle() {
    process.once("uncaughtException", (error) => {
      console.log(error.code);
      process.exit();
    });
    await open("/dev/null");
    for (let kept = []; ; await new Promise(setImmediate)) kept = [...kept.slice(-50), Buffer.alloc(1_000_000)];
  },
  busy() {
    console.log("working");
    spawn("sh", ["-c", `sleep 0.3; kill -TERM ${process.pid}`], { stdio: "ignore" });
    console.log("still working");
    for (;;);
  },
  logs() {
    for (let i = 0; i < 100_000; i++) console.log(i);
    setImmediate(() => console.error("done"));
  },
  graceful() {
    const timer = setInterval(() => {}, 1000);
    process.once("SIGINT", (name) => {
      console.log(name);
      clearInterval(timer);
    });
    spawn("kill", ["-INT", process.pid]);
  },
  async growth() {
    let [count, early] = [0, 0];
    for await (const line of createInterface({ input: stdin }))
      if (line && ++count === 1_000_000) early = peakMegabytes();
    console.log(count, peakMegabytes() < 1.25 * early);
  },
};
await modes[process.argv[2]]();
