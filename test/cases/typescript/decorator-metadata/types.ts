console.log("a module that is wanted only for its types must not run");
export interface Shape {}
export type Id = string;
export type Ids = readonly Id[];
export class Hidden {}
