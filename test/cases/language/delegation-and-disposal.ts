// `yield*`, async generators, `for await` and `using`, with each way out of them.
function* inner(): Generator<string, string, unknown> {
  try {
    console.log("sent", yield "first");
    yield "second";
  } catch (error) {
    yield `caught ${error}`;
  } finally {
    console.log("inner closed");
  }
  return "result";
}
function* outer() {
  console.log(yield* inner());
}
const [thrown, returned] = [outer(), outer()];
console.log(thrown.next(), thrown.next(1), thrown.throw("stone"), thrown.next());
console.log(returned.next(), returned.return());

async function* numbers() {
  try {
    yield Promise.resolve(1);
    yield* [2, Promise.resolve(3)];
    yield 4;
  } finally {
    console.log("numbers closed", await "late");
  }
}
for await (const number of numbers()) {
  console.log(number);
  if (number === 3) break;
}

const resource = (name: string, fails = false) => ({
  [Symbol.dispose]() {
    console.log("dispose", name);
    if (fails) throw new Error(name);
  },
});
try {
  using _a = resource("a", true);
  await using _b = { [Symbol.asyncDispose]: async () => console.log("dispose b") };
  for (using _each of [resource("loop 1"), resource("loop 2")]) continue;
  throw new Error("body");
} catch (error: any) {
  console.log(error.name, error.error.message, error.suppressed.message);
}
