// Small n8n workflows, and a made-up catalogue.
export const CORE = "n8n-nodes-base.";
export const AI = "@n8n/n8n-nodes-langchain.";

export const node = (name, type = "set", parameters = {}, more = {}) => ({
  parameters,
  name,
  type: type.includes(".") ? type : CORE + type,
  typeVersion: 1,
  ...more,
});

export const to = (name, type = "main", index = 0) => ({ node: name, type, index });

/** The `main` outputs of a node, each given as the names that it leads to. */
export const main = (...outputs) => ({ main: outputs.map((names) => names && names.map((name) => to(name))) });

export const uuid = (number) => `00000000-0000-4000-8000-${String(number).padStart(12, "0")}`;

export function flow(nodes, connections = {}, more = {}) {
  return {
    name: "Orders",
    nodes: nodes.map((each, index) => ({ id: uuid(index), position: [index * 200, index * 100], ...each })),
    connections,
    settings: { executionOrder: "v1" },
    ...more,
  };
}

/** A trigger called `Start`, and then the nodes one after another. */
export function chain(...nodes) {
  const all = [node("Start", "manualTrigger"), ...nodes];
  return flow(all, Object.fromEntries(nodes.map(({ name }, index) => [all[index].name, main([name])])));
}

export const text = (value) => JSON.stringify(value, null, 2);

export function sample() {
  const fetch = node("Fetch", "httpRequest", { url: "https://example.com/orders" });
  return chain(fetch, node("Total", "code", { jsCode: "return $('Fetch').all();" }));
}

const shownFor = (operation) => ({ displayOptions: { show: { operation: [operation] } } });
const entry = (name, more) => ({ name, version: 1, inputs: ["main"], outputs: ["main"], properties: [], ...more });

/** As in a package's own file, the names have no package. */
export const CATALOGUE = [
  entry("manualTrigger", { inputs: [] }),
  entry("set"),
  entry("switch", { version: 3, outputs: "={{ computed }}" }),
  entry("ledger", {
    defaults: { name: "My Ledger" },
    version: [2, 2.1],
    properties: [
      { name: "operation", type: "options", default: "read", options: [{ value: "read" }, { value: "write" }] },
      { name: "amount", type: "string", default: "", required: true, ...shownFor("write") },
      {
        name: "book",
        type: "resourceLocator",
        default: { mode: "list", value: "" },
        required: true,
        ...shownFor("write"),
      },
      {
        name: "reason",
        type: "string",
        default: "",
        required: true,
        displayOptions: { show: { "@version": [{ _cnd: { gte: 2.1 } }] } },
      },
      { name: "phrase", type: "string", default: "", typeOptions: { password: true } },
      {
        name: "rows",
        type: "fixedCollection",
        typeOptions: { multipleValues: true },
        options: [{ name: "values", values: [] }],
      },
    ],
  }),
  entry("ledger"),
];
