import { section } from "./section.js";

const data = {
  title: "Fish & <chips>",
  items: [
    { name: "cod", price: 4.5 },
    { name: "peas", price: 1 },
  ],
};

await section("ejs", async () => {
  const { default: ejs } = await import("ejs");
  console.log(
    ejs.render("<h1><%= title %></h1><% for (const { name } of items) { %><li><%- name %></li><% } %>", data),
  );
});

await section("pug", async () => {
  const { default: pug } = await import("pug");
  console.log(
    pug.render(
      "mixin row(item)\n  li(class={ dear: item.price > 2 })= item.name\nh1= title\nul\n  each item in items\n    +row(item)",
      data,
    ),
  );
});

await section("nunjucks", async () => {
  const { default: nunjucks } = await import("nunjucks");
  console.log(
    nunjucks.renderString(
      "{{ title | upper }}: {% for item in items | sort(false, false, 'price') %}{{ loop.index }}.{{ item.name }} {% endfor %}",
      data,
    ),
  );
});

await section("liquidjs", async () => {
  const { Liquid } = await import("liquidjs");
  const liquid = new Liquid({ timezoneOffset: 0, locale: "en-US" });
  console.log(
    await liquid.parseAndRender(
      "{{ title | escape }} {{ items | map: 'price' | sum }} {{ 86400 | date: '%A %B %Y' }}",
      data,
    ),
  );
});

await section("vue", async () => {
  const [{ computed, createSSRApp, reactive }, { renderToString }] = [
    await import("vue"),
    await import("vue/server-renderer"),
  ];
  const state = reactive(structuredClone(data));
  const total = computed(() => state.items.reduce((sum, { price }) => sum + price, 0));
  state.items.push({ name: "tea", price: 2 });
  const template =
    '<h1 :title="state.title">{{ total }}</h1><li v-for="item in state.items" :class="{ dear: item.price > 2 }">{{ item.name }}</li>';
  console.log(await renderToString(createSSRApp({ setup: () => ({ state, total }), template })));
});

await section("preact and preact-render-to-string", async () => {
  const [{ createContext, h }, { useContext, useState }, { render }] = [
    await import("preact"),
    await import("preact/hooks"),
    await import("preact-render-to-string"),
  ];
  const Currency = createContext("$");
  const Row = ({ name, price }) =>
    h("li", { style: { fontSize: "9px" } }, name, " ", useContext(Currency), useState(price)[0]);
  console.log(
    render(
      h(
        Currency.Provider,
        { value: "£" },
        h(
          "ul",
          { title: data.title },
          data.items.map((item) => h(Row, item)),
        ),
      ),
    ),
  );
});

await section("svelte", async () => {
  const { compile } = await import("svelte/compiler");
  const source =
    "<script>let n = $state(0);</script><button onclick={() => n++}>{n}</button><img src='a'><style>button { color: red }</style>";
  const { js, css, warnings } = compile(source, { name: "Counter", discloseVersion: false });
  console.log(
    js.code,
    css.code,
    warnings.map(({ code }) => code),
  );
});

await section("i18next", async () => {
  const { default: i18next } = await import("i18next");
  const translation = {
    cats_one: "{{count}} kot",
    cats_few: "{{count}} koty",
    cats_many: "{{count}} kotów",
    due: "{{sum, currency(EUR)}}, {{names, list}}",
  };
  const t = await i18next.createInstance().init({ lng: "pl", resources: { pl: { translation } } });
  console.log(
    [1, 3, 12].map((count) => t("cats", { count })),
    t("due", { sum: 12345.6, names: ["Ala", "Ola", "Ela"] }),
  );
});
