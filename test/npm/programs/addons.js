// Four native add-ons: two in C++, one of them with a library beside it, and two in Rust.
import { hash, verify } from "@node-rs/argon2";
import bcrypt from "bcrypt";
import { transform } from "lightningcss";
import sharp from "sharp";

const png = await sharp({ create: { width: 40, height: 20, channels: 3, background: "#ff8000" } })
  .png()
  .toBuffer();
const { data, info } = await sharp(png).resize(4).rotate(90).raw().toBuffer({ resolveWithObject: true });
console.log(info.width, info.height, data.subarray(0, 6), (await sharp(png).metadata()).format);
await sharp(Buffer.from("no image"))
  .toBuffer()
  .catch((error) => console.log(error.message));

const salt = "$2b$04$abcdefghijklmnopqrstuu";
console.log(bcrypt.hashSync("secret", salt), await bcrypt.compare("other", await bcrypt.hash("secret", 4)));

const digest = await hash("secret", { salt: Buffer.from("saltsalt"), memoryCost: 64, timeCost: 1 });
console.log(digest, await verify(digest, "secret"));

const visitor = { Length: ({ unit, value }) => ({ unit, value: 2 * value }) };
const css = (text) => transform({ filename: "a.css", code: Buffer.from(text), minify: true, visitor }).code.toString();
console.log(css(".a { color: rgb(255, 0, 0); margin: 4px 4px }"));
try {
  css(".a { & } }");
} catch ({ name, message, loc }) {
  console.log(name, message, loc);
}
