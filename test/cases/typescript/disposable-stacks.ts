// Stacks dispose in reverse, chain their errors, and await only what is asynchronous.
function attempt(action: () => unknown): void {
  try { action(); } catch (error: any) { console.log(`${error}`, error.error, error.suppressed); }
}
const stack = new DisposableStack();
stack.use({ [Symbol.dispose]() { console.log("used"); } });
stack.use(null);
stack.adopt("first", (value) => { throw value; });
stack.defer(() => { throw "second"; });
attempt(() => stack.use(1 as any));
attempt(() => stack.use({} as any));
const moved = stack.move();
console.log(stack.disposed, moved.disposed);
attempt(() => stack.defer(() => {}));
attempt(() => moved[Symbol.dispose]());

const later = new AsyncDisposableStack();
later.use({ [Symbol.dispose]() { console.log("synchronous"); } });
later.defer(async () => { console.log("deferred"); throw "rejected"; });
later.disposeAsync().catch((error) => console.log(error));
console.log(later.disposed);
attempt(() => later.move());
