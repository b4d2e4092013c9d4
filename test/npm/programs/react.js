import { createContext, createElement, useContext, useMemo, useState } from "react";
import { renderToPipeableStream, renderToString } from "react-dom/server";

const Theme = createContext("light");

function List({ items }) {
  const [title] = useState("a < b");
  const sorted = useMemo(() => items.toSorted(), [items]);
  const rows = sorted.map((item) => createElement("li", { key: item, style: { marginTop: 2 } }, item));
  return createElement("ul", { title, className: useContext(Theme) }, rows);
}

const page = createElement(Theme, { value: "dark" }, createElement(List, { items: ["y", "x"] }));
console.log(renderToString(page));
const { pipe } = renderToPipeableStream(page, { onShellReady: () => pipe(process.stdout) });
