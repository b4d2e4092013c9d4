import { section } from "./section.js";

await section("@reduxjs/toolkit", async () => {
  const { configureStore, createAsyncThunk, createSlice } = await import("@reduxjs/toolkit");
  const load = createAsyncThunk("load", async (name) => name.toUpperCase());
  const { actions, reducer } = createSlice({
    name: "dishes",
    initialState: [],
    reducers: { add: (state, { payload }) => void state.push(payload) },
    extraReducers: (builder) => builder.addCase(load.fulfilled, (state, { payload }) => void state.unshift(payload)),
  });
  const store = configureStore({
    reducer: { dishes: reducer },
    middleware: (usual) => usual({ immutableCheck: false, serializableCheck: false }),
  });
  store.dispatch(actions.add("peas"));
  await store.dispatch(load("cod"));
  console.log(store.getState(), Object.isFrozen(store.getState().dishes));
});

await section("mobx", async () => {
  const { autorun, makeAutoObservable, toJS } = await import("mobx");
  const basket = makeAutoObservable({
    prices: new Map(),
    get total() {
      return [...this.prices.values()].reduce((sum, price) => sum + price, 0);
    },
    fill() {
      this.prices.set("cod", 4.5).set("peas", 1);
    },
  });
  autorun(() => console.log(basket.total));
  basket.fill();
  console.log(toJS(basket.prices));
});

await section("xstate", async () => {
  const { assign, createActor, createMachine, fromPromise, toPromise } = await import("xstate");
  const actor = createActor(
    createMachine({
      context: { price: 0 },
      initial: "idle",
      output: ({ context }) => context,
      states: {
        idle: { on: { order: "pricing" } },
        pricing: {
          invoke: {
            src: fromPromise(async () => 4.5),
            onDone: { target: "cooking", actions: assign({ price: ({ event }) => event.output }) },
          },
        },
        cooking: { after: { 1: "served" } },
        served: { type: "final" },
      },
    }),
  );
  actor.subscribe(({ value }) => console.log(value));
  actor.start().send({ type: "order" });
  console.log(await toPromise(actor));
});

await section("effect", async () => {
  const { Effect, Schedule } = await import("effect");
  let attempts = 0;
  const flaky = Effect.suspend(() => (++attempts < 3 ? Effect.fail("busy") : Effect.succeed(attempts)));
  const program = Effect.gen(function* () {
    yield* Effect.addFinalizer(() => Effect.sync(() => console.log("released")));
    const squares = yield* Effect.forEach([1, 2, 3], (n) => Effect.delay(Effect.succeed(n * n), 1), { concurrency: 2 });
    return [squares, yield* Effect.retry(flaky, Schedule.recurs(5))];
  });
  console.log(await Effect.runPromise(Effect.scoped(program)));
});

await section("mathjs", async () => {
  const { derivative, evaluate, format } = await import("mathjs");
  const texts = [
    "det([1, 2; 3, 4])",
    "12.7 cm to inch",
    "sqrt(-4)",
    "bignumber(1) / 3",
    "fraction(1, 3) + fraction(1, 6)",
  ];
  console.log(
    texts.map((text) => format(evaluate(text), 14)),
    `${derivative("x^2 sin(x)", "x")}`,
  );
});
