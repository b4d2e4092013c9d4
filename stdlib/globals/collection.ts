export { MapConstructor as Map } from "../es/collection/map.ts";
export { SetConstructor as Set } from "../es/collection/set.ts";
