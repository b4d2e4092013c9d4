// Pushes values through chains of RxJS operators.
import { bufferCount, combineLatest, distinctUntilChanged, filter, map, mergeMap, of, scan, Subject } from "rxjs";
import { mix, randomInt, repeat } from "./support/inputs.js";

repeat(2000, () => {
  const [prices, rates] = [new Subject(), new Subject()];
  const subscription = combineLatest([prices.pipe(distinctUntilChanged()), rates])
    .pipe(
      map(([price, rate]) => price * rate),
      filter((amount) => amount % 3 !== 0),
      mergeMap((amount) => of(amount, 1)),
      scan((total, amount) => (total + amount) % 100003, 0),
      bufferCount(20),
    )
    .subscribe((totals) => mix(totals[19]));
  for (let i = 0; i < 500; i++) (i % 10 === 0 ? rates : prices).next(randomInt(50));
  subscription.unsubscribe();
});
