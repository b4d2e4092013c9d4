// Experimental decorators on every kind of member, and a replaced class as its own body sees it.
const show = (label: string) => (target: any, key?: unknown, detail?: any): any => {
  console.log(label, typeof target, key, typeof detail === "object" ? Object.keys(detail).join() : detail);
};
const constant = (): any => ({ value: "fixed" });
const wrap = (Original: any): any => class Wrapped extends Original {};
enum Column { Id = "id" }
const computed = "dynamic";

@show("class") @wrap
export class Service {
  static early = Service.name;
  @show("static") static count = 0;
  @show(Column.Id) declare id: number;
  @constant declare mode: string;
  @show("getter") get size(): number { return 1; }
  @show("accessor") accessor state = "on";
  @show("method") [computed](_first: number, @show("second") _second: number): string { return Service.name; }
  constructor(@show("injected") readonly store?: string) {}
}
const service = new Service("store");
console.log(Service.early, service.dynamic(1, 2), service.mode, service.state, Object.keys(service).join());
