// `readable.pipe`: the source pauses while any destination is full.
import { nextTick } from "../../host/loop/ticks.ts";
import { Wiring } from "./base.ts";
import { fail } from "./lifecycle.ts";
import type { Readable } from "./readable.ts";
import type { AnyStream } from "./types.ts";

/** Lets only one of several pipes between the same two streams answer an "unpipe". */
interface Unpiping {
  hasUnpiped: boolean;
}

export function pipe(source: Readable, sink: AnyStream, endsSink: boolean): void {
  const state = source._readableState;
  if (state.pipes.length === 1 && !state.multiAwaitDrain) {
    state.multiAwaitDrain = true;
    state.awaitDrainWriters = new Set(state.awaitDrainWriters ? [state.awaitDrainWriters] : []);
  }
  state.pipes.push(sink);
  const wiring = new Wiring();
  let isConnected = true;
  let hasWaited = false;

  const disconnect = (): unknown => source.unpipe(sink);
  const onDrain = (): void => {
    if (state.awaitDrainWriters === sink) state.awaitDrainWriters = null;
    else if (state.multiAwaitDrain) state.awaitDrainWriters.delete(sink);
    if (state.dataListening && (!state.awaitDrainWriters || state.awaitDrainWriters.size === 0)) source.resume();
  };
  const waitForRoom = (): void => {
    if (!isConnected) return;
    if (state.pipes.length === 1 && state.pipes[0] === sink) {
      state.awaitDrainWriters = sink;
      state.multiAwaitDrain = false;
    } else if (state.pipes.includes(sink)) state.awaitDrainWriters.add(sink);
    source.pause();
    if (!hasWaited) wiring.on(sink, "drain", onDrain);
    hasWaited = true;
  };
  const onUnpipe = (from: unknown, unpiping: Unpiping | undefined): void => {
    if (from !== source || unpiping?.hasUnpiped !== false) return;
    unpiping.hasUnpiped = true;
    isConnected = false;
    wiring.cut();
    // The source may be paused for this destination alone.
    if (hasWaited && state.awaitDrainWriters) onDrain();
  };
  const onData = (chunk: unknown): void => {
    try {
      if (sink.write(chunk) === false) waitForRoom();
    } catch (error) {
      sink.destroy(error);
    }
  };
  const onError = (error: Error): void => {
    disconnect();
    sink.removeListener("error", onError);
    if (sink.listenerCount("error") > 0) return;
    // This listener must not hide an error that nothing else hears.
    const sinkState = sink._writableState || sink._readableState;
    if (sinkState && !sinkState.errorEmitted) fail(sink, error);
    else sink.emit("error", error);
  };

  const onEnd = endsSink ? (): unknown => sink.end() : disconnect;
  if (state.endEmitted) nextTick(onEnd);
  else wiring.on(source, "end", onEnd);
  wiring.on(sink, "unpipe", onUnpipe).on(source, "data", onData).first(sink, "error", onError);
  wiring.on(sink, "close", disconnect).on(sink, "finish", disconnect);
  sink.emit("pipe", source);
  if (sink.writableNeedDrain === true) waitForRoom();
  else if (!state.flowing) source.resume();
}

/** Without a `sink`, from all of them. */
export function unpipe(source: Readable, sink: AnyStream): void {
  const state = source._readableState;
  const index = sink ? state.pipes.indexOf(sink) : 0;
  if (index < 0 || state.pipes.length === 0) return;
  const removed = state.pipes.splice(index, sink ? 1 : Infinity);
  if (state.pipes.length === 0) source.pause();
  for (const each of removed) each.emit("unpipe", source, { hasUnpiped: false });
}
