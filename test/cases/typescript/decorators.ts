// Standard decorators: their order, their contexts, and what they can replace.
(Symbol as any).metadata ??= Symbol("metadata");
const log: string[] = [];
function trace(label: string) {
  log.push(`make ${label}`);
  return (value: any, context: any): any => {
    const { kind, name, access } = context;
    log.push(`apply ${label} ${kind} ${name} ${context.static} ${context.private} ${Object.keys(access ?? {}).sort()}`);
    context.metadata[label] = kind;
    context.addInitializer(function (this: any) { log.push(`init ${label} ${typeof this} ${context.private || access?.has(this)}`); });
    if (kind === "field") return (initial: string) => `${label}(${initial})`;
    if (kind === "accessor") return { get() { return `${value.get.call(this)}!`; }, init: (initial: string) => label + initial };
    if (kind === "class") return class extends value { replaced = true; };
    return function (this: unknown, argument: unknown) { return `${label}[${value.call(this, argument)}]`; };
  };
}
const key = (name: string): string => (log.push(`key ${name}`), name);
class Parent { greet(): string { return "parent"; } }

@trace("class")
class Widget extends Parent {
  @trace("outer") @trace("inner") title = "title";
  @trace("method") [key("run")](): string { return this.#helper() + this.#size + this.#state + this.#tag; }
  @trace("static") static label = "label";
  @trace("accessor") accessor colour = "red";
  @trace("helper") #helper(): string { return super.greet(); }
  @trace("size") get #size(): number { return 3; }
  @trace("state") accessor #state = "on";
  @trace("tag") #tag = "tag";
  @trace("setter") set width(value: number) { log.push(`width ${value}`); }
  @trace("create") static create(): string { return this.label; }
  static same = this === Widget;
}
const widget: any = new Widget();
widget.width = 4;
console.log(log.splice(0).join("\n"));
console.log(JSON.stringify(widget), widget.run(), widget.colour, Widget.label, Widget.create(), Widget.same);
console.log(Object.keys((Widget as any)[(Symbol as any).metadata]).join());

let late: any;
const names = (_: unknown, context: any): void => { late = context; console.log(context.name); };
const Anonymous = @names class {};
try { late.addInitializer(() => {}); } catch (error) { console.log(Anonymous.name, error instanceof TypeError); }
try { (class { @((() => 1) as any) method() {} }).name.trim(); } catch (error) { console.log(error instanceof TypeError); }
export default @(() => {}) class {}
