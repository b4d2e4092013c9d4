export { PromiseConstructor as Promise } from "../es/promise/constructor.ts";
export {
  AsyncDisposableStackConstructor as AsyncDisposableStack,
  DisposableStackConstructor as DisposableStack,
} from "../es/disposable/stacks.ts";
