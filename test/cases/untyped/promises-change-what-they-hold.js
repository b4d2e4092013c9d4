// What reaches an `await` or a handler is not what the flow expects.
async function later(n) {
  return n;
}

async function total(label) {
  let sum = 0;
  for (let i = 0; i < 6; i++) {
    const [a, b] = await Promise.all([later(i), later(i * 2)]);
    sum += a + b + (await later(i).then((n) => n + 1));
  }
  console.log(label, sum);
}

async function main() {
  await total("plain");

  const { all } = Promise;
  Promise.all = () => ["x", 0.5];
  await total("patched all");
  Promise.all = all;

  const { then } = Promise.prototype;
  // oxlint-disable-next-line no-thenable
  Promise.prototype.then = function (onFulfilled, onRejected) {
    return then.call(this, (n) => onFulfilled(typeof n === "number" ? n + 0.25 : n), onRejected);
  };
  await total("patched then");
  // oxlint-disable-next-line no-thenable
  Promise.prototype.then = then;

  const points = [];
  for (let i = 0; i < 4; i++) {
    const point = { x: i };
    if (i === 2) Reflect.set(point, "then", (resolve) => resolve({ y: 1, x: "far" }));
    points.push((await later(point)).x + 1);
  }
  console.log(points);
}

main();
