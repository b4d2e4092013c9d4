// The methods that `performance` has as an EventTarget. Its only event tells that the buffer of resource timings is full.
import { EventTarget } from "../event-target.ts";

export const performanceEvents = new EventTarget();
export const addEventListener = performanceEvents.addEventListener.bind(performanceEvents);
export const removeEventListener = performanceEvents.removeEventListener.bind(performanceEvents);
export const dispatchEvent = performanceEvents.dispatchEvent.bind(performanceEvents);
