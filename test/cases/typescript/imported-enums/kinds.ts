export enum Steady { A = 1, B }
export enum Assigned { A = 1 }
enum Passed { A = 1 }
export enum Reached { A = 1 }
export { Passed as Renamed };
