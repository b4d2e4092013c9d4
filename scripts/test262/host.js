// The entry script of every executable: what test262 asks of a host, and the choice of a test.
/* oxlint-disable no-unused-vars */
function print(text) {
  console.log(text);
}

var $262 = {
  global: globalThis,
  detachArrayBuffer(buffer) {
    if (!buffer.detached) buffer.transfer();
  },
};

function chooseTest262Run(runs) {
  const report = (error) => {
    const isObject = typeof error === "object" && error !== null;
    print(isObject ? `Test262:Uncaught:${error.constructor?.name}: ${error.message}` : `Test262:Uncaught:${error}`);
  };
  // Tests leave promises rejected on purpose.
  process.on("unhandledRejection", () => {});
  try {
    const evaluation = runs[+process.argv[2]]();
    if (typeof evaluation === "object") evaluation.then(() => print("Test262:Finished"), report);
    else print("Test262:Finished");
  } catch (error) {
    report(error);
  }
}
