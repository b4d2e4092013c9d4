// fork() runs another file of the program, and its channel carries large messages, rich values and sockets.
import { fork } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { text } from "node:stream/consumers";

const script = new URL("./child.cjs", import.meta.url);
const ask = async (child, ...message) => (child.send(...message), (await once(child, "message"))[0]);

const plain = fork(script, ["first", "second"], { env: { ...process.env, GREETING: "hello" } });
console.log((await once(plain, "message"))[0]);
console.log(await ask(plain, { when: new Date(0), gone: undefined }));
console.log((await ask(plain, "é".repeat(3_000_000))).length);

const server = createServer({ pauseOnConnect: true }, (socket) => plain.send("socket", socket));
await once(server.listen(0, "127.0.0.1"), "listening");
console.log(await text(connect(server.address().port, "127.0.0.1")));
server.close();

plain.disconnect();
console.log(plain.connected, await once(plain, "exit"));
plain.send("late", (error) => console.log(error.code));

const advanced = fork("./child.cjs", { serialization: "advanced" });
await once(advanced, "message");
console.log(await ask(advanced, new Map([[1n, [Buffer.from("b"), /x/g]]])));
advanced.send("leave");
console.log(await once(advanced, "close"));

for (const misuse of [() => advanced.send(), () => fork(script, { stdio: ["pipe"] })]) {
  try {
    advanced.once("error", ({ code }) => console.log(code));
    misuse();
  } catch ({ code }) {
    console.log(code);
  }
}
