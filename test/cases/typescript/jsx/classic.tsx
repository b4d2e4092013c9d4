/** @jsxRuntime classic */
/** @jsx view.createElement */
/** @jsxFrag view.Fragment */
import * as view from "./view/jsx-runtime.ts"; // oxlint-disable-line no-unused-vars

const parts = { Button: "button part" };
export const classic = (
  <>
    Fish &amp; chips,&nbsp;&#65;&#x42; &unknown;
      on two lines {/* nothing */} {1 + 1}{" "}
    <parts.Button disabled xlink:href="a&quot;b" {...{ size: 2 }} icon=<my-icon /> />
  </>
);
