// Works out interest, roots and logarithms to forty digits with decimal.js.
import Decimal from "decimal.js";
import { mix, randomInt, repeat } from "./support/inputs.js";

Decimal.set({ precision: 40 });

repeat(2500, () => {
  const rate = new Decimal(1 + randomInt(900)).div(120000).plus(1);
  let balance = new Decimal(`${randomInt(100000)}.${randomInt(100)}`).plus(1);
  for (let month = 0; month < 24; month++) balance = balance.times(rate).plus("10.25").toDecimalPlaces(12);
  mix(balance.toFixed(2) + balance.sqrt() + rate.ln());
});
