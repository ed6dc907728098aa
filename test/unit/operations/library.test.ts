import { expect, test } from "vitest";
import { check, convert, downstream, exportWorkflow, rename } from "../../../server/src";
import { code, flow, node, pair } from "../../support/weather";

const TEXT = JSON.stringify(pair());
const prompt = async (text, beforeSerialize = undefined) =>
  (await exportWorkflow(text, { context: "prompt", beforeSerialize })).text;

test.each([
  [() => check(pair()), "as a string, not an object"],
  [() => convert(TEXT, { to: "Full" }), '"to" must be "essential" or "full"'],
  [() => downstream(TEXT, ["feed"], { follow: "tools" }), '"follow" must be'],
  [() => check(TEXT, { rules: { cycle: "warn" } }), "The severity of cycle must be"],
  [() => check(TEXT, { suppress: [{ rule: "cycles" }] }), 'Did you mean "cycle"?'],
])("a wrong argument is refused: %#", (call, message) => {
  expect(call).toThrow(expect.objectContaining({ code: "configuration", message: expect.stringContaining(message) }));
});

const circular = {};
circular.self = circular;

test.each([new Date(0), NaN, undefined, () => 1, { deep: [new Map()] }, circular])(
  "a handler that sets what JSON cannot hold fails, naming the input: %#",
  async (value) => {
    const exporting = prompt(TEXT, ({ setSerializedValue }) => setSerializedValue(value));
    await expect(exporting).rejects.toThrow('failed on input "accounts" of node "feed"');
  },
);

test("each handler sees what the one before it set", async () => {
  const adding =
    (line) =>
    ({ name, value, setSerializedValue }) =>
      void (name === "python_code" && setSerializedValue(`${value}; ${line}`));
  expect(await prompt(TEXT, [adding("one"), adding("two")])).toContain('"pass; one; two"');
});

test("a Weather prompt spells numbers as the file does", async () => {
  const numbers = ["0.123456789012345678901", "1.0", "1e999"];
  const text = JSON.stringify(flow([node("a", "own_node", { amounts: "?" })])).replace('"?"', `[${numbers.join()}]`);
  expect((await prompt(text)).replace(/\s/g, "")).toContain(numbers.join());
});

test("a rename says where the old id is left in text that it does not understand", () => {
  const first = code("load_prices");
  const text = JSON.stringify(flow([first]), null, 2).replace('"title": "load_prices"', '"title": "load_prices_2"');
  expect(rename(text, "load_prices", "load").notes).toEqual([]);
  const { notes } = rename(text.replace('"pass"', '"{{#load_prices.out#}}"'), "load_prices", "load");
  expect(notes).toEqual([expect.stringMatching(/^Line \d+ still says "load_prices"/)]);
});
