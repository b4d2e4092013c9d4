// JSX through the automatic runtime that tsconfig.json names, and through the classic one that pragmas name.
import { classic } from "./classic.tsx";

const Card = "card";
const rest = { id: 1 };
for (const element of [classic, <br />, <Card key="k" title="t">one</Card>, <><b />{2}</>, <i {...rest} key="late">x</i>]) {
  console.log(JSON.stringify(element));
}
