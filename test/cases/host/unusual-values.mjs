// Values and arguments that programs seldom give to the console and the built-ins.
import { EventEmitter } from "node:events";
import { inspect } from "node:util";

console.log({
  get [Symbol.toStringTag]() {
    throw new Error("no tag");
  },
});
const maker = {
  get make() {
    return Math.abs;
  },
};
console.log(inspect(maker, { getters: true }), String.prototype);
console.log("%s", new Uint8Array(2));
console.table([{ bytes: new Uint8Array(5) }]);

class Noisy extends EventEmitter {
  removeListener(type, listener) {
    console.log("removing", type);
    return super.removeListener(type, listener);
  }
}
const noisy = new Noisy();
noisy.on("unheard", () => {}).removeAllListeners("unheard");
noisy.on("removeListener", () => {});
noisy.on("heard", () => {}).removeAllListeners("heard");

for (const attempt of [
  () => Reflect.apply(Math.max, undefined, { length: 2 ** 32 }),
  () => "a".repeat({ valueOf: () => -1, toString: () => console.log("converted twice") }),
  () => Uint8Array.fromHex("0g"),
]) {
  try {
    attempt();
  } catch (error) {
    console.log(`${error}`);
  }
}

for (const currency of ["CHF", "CLP", "KWD"])
  console.log((1234.5678).toLocaleString("en-US", { style: "currency", currency }));
for (const timeZone of ["utc", "Etc/UTC", "GMT"])
  console.log(new Date(0).toLocaleTimeString("en-US", { timeZone, timeZoneName: "short" }));
