import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { check, fix } from "../../../server/src";
import { Configuration } from "../../../server/src/host/config";
import { EMPTY_CONFIG, suppressionEdits } from "../../../server/src/host/suppression";
import { applyEdits } from "../../../server/src/syntax/text-edits";
import { tempFolder } from "../../support/cli";
import { code, edge, feed, flow } from "../../support/weather";

function optionsFor(config, name, given = undefined) {
  const folder = tempFolder({ "flowsift.json": typeof config === "string" ? config : JSON.stringify(config) });
  return new Configuration().optionsFor(join(folder, name), given);
}

describe("overrides", () => {
  const config = {
    rules: { cycle: "warning", "self-edge": "hint" },
    weatherEdition: "lean",
    overrides: [
      { files: ["legacy/", "!*.keep.json"], rules: { cycle: "off" }, dialect: "react-flow" },
      { files: ["./legacy/**/*.wt"], dialect: "weather", weatherEdition: "classic" },
    ],
  };

  test("add to the rules, and the later one wins", () => {
    expect(optionsFor(config, "legacy/deep/a.wt")).toMatchObject({
      rules: { cycle: "off", "self-edge": "hint" },
      dialect: "weather",
      weatherEdition: "classic",
    });
    expect(optionsFor(config, "legacy/a.json")).toMatchObject({ dialect: "react-flow", weatherEdition: "lean" });
  });

  test("leave other files alone", () => {
    const { dialect, rules } = optionsFor(config, "current/a.wt");
    expect([dialect, rules]).toEqual([undefined, config.rules]);
    expect(optionsFor({ overrides: [{ files: ["*.json"], dialect: "weather" }] }, "flowsift.json").dialect).toBe(
      undefined,
    );
  });

  test("win over the editor's settings, and lose to flags", () => {
    const given = { defaults: { weatherEdition: "lean", dropUnknown: true }, flags: { dialect: "flowise" } };
    expect(optionsFor(config, "legacy/a.wt", given)).toMatchObject({
      weatherEdition: "classic",
      dropUnknown: true,
      dialect: "flowise",
    });
  });
});

describe("suppressions", () => {
  const nodes = [feed(), { ...code("calc"), width: 1 }, { ...code("spare"), width: 1 }];
  const text = JSON.stringify(flow(nodes, [edge("feed:latest_tweets-handle", "calc:input_data")]));
  const found = (suppress, name = "a.wt") =>
    check(text, optionsFor({ suppress }, name)).findings.map(({ rule, pointer }) => `${rule} ${pointer}`);
  const all = found([]);
  const silenced = (...args) => all.filter((finding) => !found(...args).includes(finding));

  test("by rule and node", () => {
    expect(silenced([{ rule: "frontend-field", node: "spare" }])).toEqual(["frontend-field /nodes/2/width"]);
    expect(silenced([{ rule: "frontend-field" }])).toHaveLength(2);
    expect(silenced([{ rule: "unconnected-node", node: "calc" }])).toEqual([]);
  });

  test("a finding on an edge belongs to both its nodes", () => {
    for (const node of ["feed", "calc"]) expect(silenced([{ rule: "handle-suffix", node }])).toHaveLength(1);
    expect(silenced([{ rule: "handle-suffix", node: "spare" }])).toEqual([]);
  });

  test("by file", () => {
    const suppress = [{ rule: "unconnected-node", files: ["drafts/*.wt"] }];
    expect(silenced(suppress, "drafts/a.wt")).toEqual(["unconnected-node /nodes/2/id"]);
    expect(silenced(suppress, "live/a.wt")).toEqual([]);
  });

  test("what is suppressed is not fixed", () => {
    const fixed = JSON.parse(fix(text, { suppress: [{ rule: "frontend-field", node: "spare" }] }).text);
    expect(fixed.nodes.map(({ width }) => width)).toEqual([undefined, undefined, 1]);
  });

  test.each([EMPTY_CONFIG, "{}", '\uFEFF{\r\n\t// Ours.\r\n\t"suppress": [{ "rule": "cycle" },],\r\n}'])(
    "one that is added to %j holds for that file alone",
    (before) => {
      const [name, suppression] = ["a [old]/{x,y}*.wt", { rule: "unconnected-node", node: "spare" }];
      const edits = suppressionEdits({ path: "/p/flowsift.json", text: before }, `/p/${name}`, suppression);
      const after = applyEdits(before, edits);
      expect(optionsFor(after, name).suppress).toContainEqual(suppression);
      for (const other of ["a o/{x,y}*.wt", "a [old]/{x,y}2.wt", `copy/${name}`]) {
        expect(optionsFor(after, other).suppress ?? []).not.toContainEqual(suppression);
      }
      expect(after.includes("// Ours.")).toBe(before.includes("// Ours."));
    },
  );
});

test.each([
  ['{\n  "rules": { "cycles": "off" } }', ':2:14: There is no rule called "cycles". Did you mean "cycle"?'],
  ['{"suppress": [{"rule": "cycles"}]}', ":1:24: There is no rule"],
  ['{"overrides": [{"files": [], "rules": {"cycles": "off"}}]}', ":1:40: There is no rule"],
  ['{"overrides": [{"files": [], "dialekt": 1}]}', ':1:30: "dialekt" is not a known key. Did you mean "dialect"?'],
  ['{"nodeTypes": {"a": {"input": []}}}', 'Did you mean "inputs"?'],
  ['{"ignore": []}', '"ignore" is not a known key. Use "$schema", "rules", "exclude",'],
  ['{"overrides": [{}]}', ':1:16: "files" is missing.'],
  ['{"exclude": ["*.{wt,json}"]}', ":1:14: Patterns are in .gitignore syntax"],
  ['{"rules": {}, "rules": {}}', ':1:2: "rules" comes again'],
  ["[]", ":1:1: The file must be an object"],
])("the mistake in %j is reported at its place", (config, message) => {
  expect(() => optionsFor(config, "a.wt")).toThrow(message);
});
