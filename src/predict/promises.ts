// How values flow through promises: from an async function's result or a handler's, to an `await` or the next handler.
// What a promise is rejected with, and what an executor resolves it with, are not followed.
import { Type } from "../ir/types.ts";
import { call } from "./calls.ts";
import { elementAt, fillArray, itemsOf, storeElements } from "./containers.ts";
import type { Flow } from "./flow.ts";
import { lookUp } from "./lookup.ts";
import { join, joinAll, narrow, NOTHING, ofType, type Prediction, type Site, UNKNOWN } from "./prediction.ts";

/** What awaiting one of this site's objects gives. */
function outcomeOf(flow: Flow, site: Site): Prediction {
  if (site.outcome) return flow.read(site.outcome);
  const then = lookUp(flow, site, "then", site.prediction);
  return then.unknown || then.type & Type.Function ? UNKNOWN : site.prediction;
}

export function awaited(flow: Flow, value: Prediction): Prediction {
  if (!(value.type & Type.OtherObject)) return value;
  const objects = value.sites.filter(({ type }) => type === Type.OtherObject);
  const outcomes = joinAll(objects.map((site) => outcomeOf(flow, site)));
  return value.type === Type.OtherObject && !value.unknown
    ? outcomes
    : join(outcomes, narrow(value, ~Type.OtherObject));
}

/** The promises that `owner` makes, which are resolved with `resolution`. */
export function promiseOf(flow: Flow, owner: unknown, resolution: Prediction): Prediction {
  const site = flow.promiseSite(owner);
  flow.write(site.outcome!, awaited(flow, resolution));
  return site.prediction;
}

/** `promise.then(onFulfilled, onRejected)`. */
export function chain(flow: Flow, promise: Prediction, onFulfilled: Prediction, onRejected: Prediction): Prediction {
  const value = awaited(flow, promise);
  const handle = (handler: Prediction, given: Prediction): Prediction =>
    call(flow, handler, ofType(Type.Undefined), [given]);
  const fulfilled = join(handle(onFulfilled, value), onFulfilled.type & Type.Nullish ? value : NOTHING);
  return promiseOf(flow, flow.inst, join(fulfilled, handle(onRejected, UNKNOWN)));
}

/** `Promise.all`. The outcomes of a tuple keep their positions. */
export function promiseOfAll(flow: Flow, promises: Prediction): Prediction {
  const outcomes = flow.arraySite(`outcomes ${flow.current.name} ${flow.inst.id}`, "foreign");
  const [only] = promises.sites;
  if (promises.sites.length === 1 && only.tuple && !promises.unknown)
    fillArray(
      flow,
      outcomes,
      only.tuple.positions.map((_, position) => awaited(flow, elementAt(flow, promises, position))),
    );
  else storeElements(flow, outcomes.prediction, awaited(flow, itemsOf(flow, promises)));
  return promiseOf(flow, flow.inst, outcomes.prediction);
}
