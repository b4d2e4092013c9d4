// With emitDecoratorMetadata, decorators see the declared types. The expected output is that of tsc's emit under Node.
// oxlint-disable no-unused-vars -- the parameters are there for their types
import { Cache, Colour, Deep, Level, Store as Renamed } from "./index.js";
import * as all from "./index.js";
import { Id, Ids, Shape, type Hidden } from "./types.js";

(Reflect as any).metadata = (key: string, value: any) => (_target: object, member?: string) => {
  console.log(member ?? "class", key, [value].flat().map((type) => type?.name).join());
};
const marked = (..._: any[]): any => {};
type Handler = (event: string) => void;

@marked
class Service<T> {
  @marked port: number = 80;
  @marked untyped = 1;
  @marked optional: string | null = null;
  @marked static literal: "a" | "b";

  constructor(readonly store: Renamed, cache: Cache, inner: Deep.Inner, viaNamespace: all.Store) {}

  @marked imported(a: Id, b: Ids, c: Level, d: Shape, e: Colour, f: Hidden, g: Colour.Red): void {}
  @marked async globals(a: Date, b: Map<string, T>, c: Record<string, T>, d: T, e: Handler, ...rest: bigint[]) {}
  onlyParameter(@marked flag: boolean = true, self?: Service<T>): Promise<void> | undefined { return undefined; }
  @marked get size(): number { return 0; }
  set size(value: number) {}
}
console.log(Service.name);
