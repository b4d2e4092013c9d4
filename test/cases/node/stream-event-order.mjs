// Seeded sequences of calls on a source, a transform and a sink give Node's events and callbacks, in Node's order.
// With a count as its argument it prints each sequence's log, to compare with Node's by `diff`.
import { EventEmitter } from "node:events";
import { finished, pipeline, Readable, Transform, Writable } from "node:stream";

EventEmitter.defaultMaxListeners = 0;
const count = process.argv[2];
const EVENTS = ["end", "finish", "close", "error", "drain", "pause", "resume", "unpipe"];
const TIMINGS = [(action) => action(), (action) => process.nextTick(action), (action) => queueMicrotask(action)];
const turn = () => new Promise(setImmediate);

let state = 1;
const below = (limit) => Math.floor(((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32) * limit);
const pick = (items) => items[below(items.length)];

function makeStreams(note) {
  const options = { objectMode: below(3) === 0, highWaterMark: pick([0, 1, 4, 16]), autoDestroy: below(5) > 0 };
  const [whenRead, whenTransformed, whenWritten] = [pick(TIMINGS), pick(TIMINGS), pick(TIMINGS)];
  let [chunksLeft, writesBeforeFailure] = [below(6), below(8) === 0 ? 1 : Infinity];
  const source = new Readable({
    ...options,
    read() {
      note("read");
      whenRead(() => this.push(chunksLeft > 0 ? "abc".slice(chunksLeft-- % 3) : null));
    },
  });
  const step = (name, done, error) => {
    note(name);
    whenWritten(() => done(error));
  };
  const sink = new Writable({
    ...options,
    write: (chunk, _encoding, done) => step(`write ${chunk}`, done, writesBeforeFailure-- === 0 ? new Error() : null),
    writev: pick([undefined, (chunks, done) => step(`writev ${chunks.length}`, done)]),
    final: pick([undefined, (done) => step("final", done)]),
    construct: pick([undefined, undefined, (done) => step("construct", done)]),
  });
  const transform = (chunk, _encoding, done) => whenTransformed(() => done(null, chunk));
  return { source, middle: new Transform({ ...options, transform }), sink };
}

async function runSequence() {
  const log = [];
  const note = (...words) => log.push(words.join(" "));
  const noting = (name) => (error) => note(name, error?.code);
  const streams = makeStreams(note);
  const { source, middle, sink } = streams;
  for (const [name, stream] of Object.entries(streams)) for (const event of EVENTS) stream.on(event, noting(`${name} ${event}`));
  const calls = [
    () => source.pipe(sink),
    () => source.pipe(middle).pipe(sink),
    () => source.unpipe(),
    () => source.pause(),
    () => source.resume(),
    () => note("got", source.read(pick([undefined, 2]))),
    () => source.on("data", (chunk) => note("data", chunk)),
    () => source.on("readable", () => note("readable", source.read())),
    () => source.unshift("u"),
    () => source.readableObjectMode || source.setEncoding("utf8"),
    () => pick([source, sink]).destroy(),
    () => note(sink.write("xy", pick([undefined, noting("written")]))),
    () => note(middle.write("q")),
    () => sink.cork(),
    () => sink.uncork(),
    () => sink.end(noting("ended")),
    () => finished(pick([source, sink]), noting("finished")),
    () => pipeline(source, middle, sink, noting("pipeline")),
  ];
  for (let left = 1 + below(5); left > 0; left--) {
    try {
      pick(calls)();
    } catch (error) {
      note("threw", error.code);
    }
    if (below(3) === 0) await turn();
  }
  await turn();
  return log.join(", ");
}

let hash = 0;
for (let i = 1; i <= (count ?? 3000); i++) {
  const log = await runSequence();
  for (const character of log) hash = (Math.imul(hash, 31) + character.charCodeAt(0)) >>> 0;
  if (count) console.log(log);
  else if (i % 500 === 0) console.log(i, hash.toString(16));
}
