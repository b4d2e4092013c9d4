export default class Cache {}
export class Store {}
export enum Colour { Red = "red" }
export namespace Deep { export class Inner {} }
export enum Level { Low, High }
