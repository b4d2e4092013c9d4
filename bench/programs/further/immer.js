// Updates a frozen store through drafts, which are proxies, with immer.
import { produce } from "immer";
import { mix, randomInt, repeat, times, word } from "./support/inputs.js";

let store = {
  filter: "all",
  lists: times(20, (id) => ({ id, todos: times(20, () => ({ title: word(), isDone: false, tags: [word()] })) })),
};

repeat(100_000, (round) => {
  store = produce(store, (draft) => {
    const { todos } = draft.lists[randomInt(20)];
    const todo = todos[randomInt(todos.length)];
    todo.isDone = !todo.isDone;
    if (round % 8 === 0) todos.splice(randomInt(todos.length), 1, { title: word(), isDone: false, tags: [] });
  });
  mix(store.lists[round % 20].todos.filter(({ isDone }) => isDone).length);
});
