// Enums and namespaces: computed members, merging, shadowing, and exported variables that live in the object.
const base = 10;
enum Size { Small = -1, Medium, Large = Medium + 2 ** 3, "x-large" = ~Large & 0xff }
enum Mixed { First = base, Second, Text = `size ${Size.Large}`, Length = "abc".length + First, Copy = Text }
enum Size { Huge = Large << 1 }
console.log(JSON.stringify(Size), Size["x-large"], Size[Size.Huge], Size.Small.toFixed(1));
console.log(Mixed.Length, Mixed[13], Mixed.Copy);

function shadows(Size: { Small: string }): string {
  enum Mixed { First = "inner" }
  {
    var Colour = { Red: "variable" };
  }
  return `${Size.Small} ${Mixed.First} ${Colour.Red}`;
}
console.log(shadows({ Small: "parameter" }));

namespace OnlyTypes { export interface Point { x: number } }
namespace Counter {
  export let count = 0;
  export const { step, limits: [limit = 5] } = { step: 2, limits: [] as number[] };
  const hidden = "hidden";
  export function bump(): object { count += step; return { count, hidden }; }
  export class Tally { total = count; }
  export enum Mode { Up, Down }
  export namespace Deep.Inner { export const twice = () => count * 2; }
}
namespace Counter {
  var local = Mode.Down;
  export enum Mode { Still = 5 }
  export import twice = Deep.Inner.twice;
  export function again(count = 100): string { bump(); return `${count} ${limit} ${local} ${twice()}`; }
}
Counter.count = 7;
console.log(JSON.stringify(Counter.bump()), Counter.again(), new Counter.Tally().total, Counter.twice.name);
console.log(Object.keys(Counter).join(), JSON.stringify(Counter.Mode), "local" in globalThis);

function area(side: number): number { return side * side * area.scale; }
namespace area { export const scale = 2; }
class Shape { static kind = "shape"; }
namespace Shape { export const unit: OnlyTypes.Point = { x: 1 }; export function Shape(): string { return "inner"; } }
enum Colour { Red }
namespace Colour { export const parse = (name: string): Colour => (Colour as any)[name]; }
import Inner = Counter.Deep.Inner;
import Point = OnlyTypes.Point;
const point: Point = Shape.unit;
console.log(area(3), point.x, Shape.kind, Shape.Shape(), Colour.parse("Red"), Inner.twice());
export type { Point };
export { OnlyTypes };
