// Writes and reads tables as CSV with Papa Parse.
import Papa from "papaparse";
import { mix, randomInt, repeat, times, word, words } from "./support/inputs.js";

const rows = times(2000, (id) => ({
  id,
  name: word(),
  price: randomInt(10000) / 100,
  isSold: randomInt(2) === 0,
  note: randomInt(4) === 0 ? `${word()}, "${word()}"` : words(3),
}));

repeat(150, (round) => {
  const text = Papa.unparse(rows);
  const { data } = Papa.parse(text, { header: true, dynamicTyping: true });
  mix(text.length + data[round].note + data.reduce((total, { price }) => total + price, 0));
});
