import { createServer } from "node:http";
import { section, serving } from "./section.js";

await section("koa, @koa/router and ky", async () => {
  const [{ default: Koa }, { default: Router }, { default: ky }] = [
    await import("koa"),
    await import("@koa/router"),
    await import("ky"),
  ];
  const router = new Router();
  let attempts = 0;
  router.get("/users/:id", (context) => void (context.body = { id: context.params.id, query: { ...context.query } }));
  router.get("/flaky", (context) => (++attempts < 2 ? context.throw(502) : (context.body = `try ${attempts}`)));
  const app = new Koa({ asyncLocalStorage: true }).use(router.routes()).use(router.allowedMethods());
  app.silent = true;
  await serving(createServer(app.callback()), async (url) => {
    console.log(await ky.get(`${url}/users/7`, { searchParams: { sort: "név" } }).json());
    console.log(await ky.get(`${url}/flaky`, { retry: { delay: () => 1 } }).text());
    console.log(
      await ky
        .post(`${url}/flaky`)
        .catch(({ name, response }) => [name, response.status, response.headers.get("allow")]),
    );
  });
});

await section("@hapi/hapi", async () => {
  const { default: Hapi } = await import("@hapi/hapi");
  const server = Hapi.server({ host: "127.0.0.1" });
  server.state("seen", { encoding: "base64json", isSecure: false });
  server.route({
    method: "POST",
    path: "/sum/{label}",
    handler: ({ payload, params }, h) => h.response({ [params.label]: payload.a + payload.b }).state("seen", { n: 1 }),
  });
  await server.start();
  const headers = { "content-type": "application/json" };
  const response = await fetch(`${server.info.uri}/sum/total`, { method: "POST", headers, body: '{"a":2,"b":3}' });
  console.log(await response.json(), response.headers.getSetCookie());
  console.log((await server.inject("/nowhere")).result);
  await server.stop();
});

await section("@trpc/server and @trpc/client", async () => {
  const { initTRPC, TRPCError } = await import("@trpc/server");
  const { createHTTPServer } = await import("@trpc/server/adapters/standalone");
  const { createTRPCClient, httpBatchStreamLink } = await import("@trpc/client");
  const t = initTRPC.create();
  const router = t.router({
    square: t.procedure.input(Number).query(({ input }) => input ** 2),
    count: t.procedure.query(async function* () {
      yield* [1, 2, 3];
    }),
    forbidden: t.procedure.mutation(() => {
      throw new TRPCError({ code: "FORBIDDEN", message: "not you" });
    }),
  });
  await serving(createHTTPServer({ router }), async (url) => {
    const client = createTRPCClient({ links: [httpBatchStreamLink({ url })] });
    console.log(await Promise.all([client.square.query(4), client.square.query(12)]));
    console.log(await Array.fromAsync(await client.count.query()));
    console.log(await client.forbidden.mutate().catch(({ message, data }) => [message, data.httpStatus]));
  });
});

await section("graphql-yoga", async () => {
  const { createSchema, createYoga } = await import("graphql-yoga");
  const schema = createSchema({
    typeDefs: "type Query { greet(name: String!): String } type Subscription { down(from: Int!): Int }",
    resolvers: {
      Query: { greet: (_, { name }) => `Hello, ${name}` },
      Subscription: {
        down: {
          async *subscribe(_, { from }) {
            for (let down = from; down > 0; down--) yield { down };
          },
        },
      },
    },
  });
  await serving(createServer(createYoga({ schema, logging: false })), async (url) => {
    const ask = async (query, accept) =>
      (await fetch(`${url}/graphql?${new URLSearchParams({ query })}`, { headers: { accept } })).text();
    console.log(await ask('{ greet(name: "Ada") }', "application/json"));
    console.log(await ask("{ gret }", "application/json"));
    console.log((await ask("subscription { down(from: 2) }", "text/event-stream")).match(/^data: .+/gm));
  });
});

await section("helmet, compression, multer, express-session and supertest", async () => {
  const [{ default: express }, { default: helmet }, { default: compression }] = [
    await import("express"),
    await import("helmet"),
    await import("compression"),
  ];
  const [{ default: multer }, { default: session }, { default: request }] = [
    await import("multer"),
    await import("express-session"),
    await import("supertest"),
  ];
  const app = express().use(
    helmet(),
    compression(),
    session({ secret: "test", resave: false, saveUninitialized: true }),
  );
  app.get("/visits", (req, res) => res.json((req.session.visits = (req.session.visits ?? 0) + 1)));
  app.get("/long", (_, res) => res.type("text").send("la ".repeat(5000)));
  app.post("/upload", multer().single("file"), ({ file, body }, res) =>
    res.json([file.originalname, file.size, body.note]),
  );
  await serving(createServer(app), async (url) => {
    const agent = request.agent(url);
    await agent.get("/visits").expect(200, "1");
    console.log((await agent.get("/visits")).body);
    const { headers, text } = await agent.get("/long").set("accept-encoding", "gzip");
    console.log(headers["content-encoding"], headers["x-frame-options"], text.length);
    console.log(
      (await agent.post("/upload").field("note", "héllo").attach("file", Buffer.alloc(100_000), "zeros.bin")).body,
    );
  });
});

await section("nodemailer", async () => {
  const { default: nodemailer } = await import("nodemailer");
  const { message } = await nodemailer
    .createTransport({ streamTransport: true, buffer: true, newline: "unix" })
    .sendMail({
      from: "Zoë <zoe@example.test>",
      to: "ann@example.test",
      subject: "Grüße",
      text: "naïve text",
      html: "<b>bold</b>",
      attachments: [{ filename: "a.txt", content: "attached" }],
      date: new Date(0),
      messageId: "<1@example.test>",
      baseBoundary: "b",
    });
  console.log(`${message}`);
});
