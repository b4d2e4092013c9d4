// Its values come through JSON and computed keys, where the flow cannot follow them. version-1.profile was
// recorded from this text, so an edit to a function here makes that stale.
function Point(x, y) {
  this.x = x;
  this.y = y;
}

const measures = {
  sum: (point) => point.x + point.y,
  product: (point) => point.x * point.y,
};

function measureAll(points, measure) {
  let total = 0;
  for (let i = 0; i < points.length; i++) {
    const size = measure(points[i]);
    if (size < 0) console.log("negative", size);
    total += size;
  }
  return total;
}

function neverRecorded(count) {
  let total = 0;
  for (let i = 0; i < count; i++) total += i;
  return total;
}

const { x, name } = JSON.parse(process.argv[2] ?? '{ "x": 1, "name": "sum" }');
const points = [];
for (let i = 0; i < 1000; i++) points.push(new Point(i === 500 ? x : 1, i % 7));
console.log(measureAll(points, Reflect.get(measures, name)));
if (x !== 1) console.log(neverRecorded(10));
