// An imported enum's members are constants only while nothing can change them.
import * as kinds from "./kinds.ts";
import { Assigned, Reached as Other, Renamed, Steady } from "./kinds.ts";

(Assigned as any).A = 2;
Object.assign(Renamed, { A: 3 });
(kinds.Reached as any).A++;
console.log(Steady.B, ((Steady) => Steady.B)({ B: "shadow" }), Object.keys(Steady).join(), Assigned.A, Renamed.A, Other.A);
