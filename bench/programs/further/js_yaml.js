// Writes and reads configuration files with js-yaml.
import { dump, load } from "js-yaml";
import { mix, randomInt, repeat, times, word, words } from "./support/inputs.js";

const service = () => ({
  name: word(),
  replicas: randomInt(9),
  isPublic: randomInt(2) === 0,
  note: `${words(12)}\n${words(5)}`,
  ports: times(3, () => ({ from: randomInt(9000), to: randomInt(9000) })),
  labels: Object.fromEntries(times(4, () => [word(), word()])),
});
const documents = times(20, () => ({ version: 2.5, services: times(30, service) }));

repeat(600, (round) => {
  const text = dump(documents[round % documents.length]);
  mix(text.length + load(text).services[round % 30].note);
});
