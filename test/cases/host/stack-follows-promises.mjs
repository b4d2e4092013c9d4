// A trace goes on through `then`, a returned promise and Promise.all, gives the line of each `await`, and ends at a
// promise with several reactions.
async function fail() {
  await new Promise((resolve) => setImmediate(resolve));
  throw new Error();
}
async function returned() {
  return fail();
}
async function chained() {
  await 0;
  await returned().then(String);
}
async function together() {
  await Promise.all([chained()]);
}
async function shared() {
  const promise = fail();
  promise.catch(String);
  await promise;
}
for (const start of [together, shared]) {
  const { stack } = await start().catch((error) => error);
  console.log(Array.from(stack.matchAll(/at ((?:async )?\w+) \(.*mjs:(\d+)/g), ([, name, line]) => `${name}:${line}`));
}
