// The entry script of every executable: what test262 asks of a host, and the choice of a test.
/* oxlint-disable no-unused-vars */
// As under Node, `Atomics.waitAsync` does not keep a program alive.
var test262Patience;

function print(text) {
  console.log(text);
  if (text !== "Test262:Finished") clearTimeout(test262Patience);
}

var $262 = {
  global: globalThis,
  detachArrayBuffer(buffer) {
    if (!buffer.detached) buffer.transfer();
  },
  // The harness for Atomics extends this, even for a test that starts no agent. agent-host.js has the real one.
  agent: { getReport: () => null, monotonicNow: () => performance.now() },
};

function chooseTest262Run(runs) {
  const report = (error) => {
    const isObject = typeof error === "object" && error !== null;
    print(isObject ? `Test262:Uncaught:${error.constructor?.name}: ${error.message}` : `Test262:Uncaught:${error}`);
  };
  // Tests leave promises rejected on purpose.
  process.on("unhandledRejection", () => {});
  if (process.argv[3] === "waits") test262Patience = setTimeout(() => {}, 30_000);
  try {
    const evaluation = runs[+process.argv[2]]();
    if (typeof evaluation === "object") evaluation.then(() => print("Test262:Finished"), report);
    else print("Test262:Finished");
  } catch (error) {
    report(error);
  }
}
