import { describe, expect, it } from "vitest";
import { requireWorkflow } from "../../server/src/dialects/open";
import { convertFile } from "../../server/src/operations/convert";
import { exportFile } from "../../server/src/operations/export";
import { corpusFiles, hasCorpus, readCorpus } from "../support/corpus";
import { findingsOf } from "../support/harness";

const objectInfo = hasCorpus ? JSON.parse(readCorpus("comfyui/object_info.json")) : {};
const open = (text) => requireWorkflow(text, { objectInfo });

const present = new Set(corpusFiles("comfyui"));
const rows = (hasCorpus ? ["pairs", "subgraphs"] : []).flatMap((folder) =>
  readCorpus(`comfyui/${folder}/NOTES.tsv`)
    .split("\n")
    .slice(1)
    .map((line) => line.split("\t"))
    .map(([name, status, recorded, generated, reason]) => {
      return { base: `comfyui/${folder}/${name}`, status, recorded, generated, reason };
    })
    .filter(({ base }) => present.has(`${base}.workflow.json`)),
);
const withStatus = (...statuses) => rows.filter(({ status }) => statuses.includes(status));

async function promptOf(text, options = { objectInfo }) {
  return JSON.parse(
    (await exportFile(requireWorkflow(text, options), { context: "prompt", seed: 1, now: new Date(0) })).text,
  );
}

function comparable(prompt, dropped = "") {
  const nodes = Object.entries(prompt).map(([id, { class_type, inputs }]) => [
    id,
    { class_type, inputs: { ...inputs } },
  ]);
  const result = Object.fromEntries(nodes);
  for (const entry of dropped.split(";").filter(Boolean)) {
    const dot = entry.indexOf(".");
    delete result[entry.slice(0, dot)].inputs[entry.slice(dot + 1)];
  }
  return result;
}

/** Takes the new instance's id out of every node id and link. */
function withoutInstance(prompt, id) {
  return JSON.parse(JSON.stringify(prompt).replace(new RegExp(`(?<=[":])${id}:(?=\\d)`, "g"), ""));
}

const wiringFindings = (text) =>
  findingsOf(text, { objectInfo }).filter(
    ({ rule }) => !["frontend-field", "invalid-value", "shared-node-id"].includes(rule),
  );

describe.skipIf(!hasCorpus)("ComfyUI prompts from the corpus", () => {
  it.each(withStatus("exact", "normalised"))("$base matches its recording", async ({ base, recorded, generated }) => {
    const prompt = await promptOf(readCorpus(`${base}.workflow.json`));
    const expected = JSON.parse(readCorpus(`${base}.prompt.json`));
    expect(comparable(prompt, generated)).toEqual(comparable(expected, recorded));
  });

  it.each(withStatus("exact", "normalised", "no-export"))("$base is the same with no dump", async ({ base }) => {
    const text = readCorpus(`${base}.workflow.json`);
    expect(await promptOf(text, {})).toEqual(await promptOf(text));
  });

  it.each(withStatus("no-export"))("$base has the expected number of nodes", async ({ base, reason }) => {
    expect(Object.keys(await promptOf(readCorpus(`${base}.workflow.json`)))).toHaveLength(parseInt(reason));
  });

  it.each(withStatus("excluded"))("$base is refused", async ({ base }) => {
    await expect(promptOf(readCorpus(`${base}.workflow.json`))).rejects.toThrow(/node \d+ .*legacy group node/);
  });

  describe.each(withStatus("exact", "normalised", "no-export"))("$base", ({ base }) => {
    const text = readCorpus(`${base}.workflow.json`);

    it("has the same prompt in Essential form", async () => {
      expect(await promptOf(convertFile(open(text), "essential").text)).toEqual(await promptOf(text));
    });

    it("has the same prompt when nodes become a subgraph", async () => {
      const file = open(text);
      const expected = await promptOf(text);
      const findings = wiringFindings(text).length;
      let extracted = 0;
      for (const graph of file.workflow.graphs) {
        const all = graph.nodes.filter(({ role }) => role !== "boundary");
        const inOrder = all.toSorted((a, b) => a.raw.order - b.raw.order);
        const third = Math.ceil(all.length / 3);
        for (const nodes of [all, inOrder.slice(third, 2 * third), inOrder.slice(-third)]) {
          if (nodes.length === 0) continue;
          const request = { context: "subgraph-promote", nodes: { scope: { file, graph }, nodes } };
          const result = await exportFile(file, request).catch(
            (error) => void expect(error.message).toMatch(/re-enters/),
          );
          if (!result) continue;
          extracted++;
          const { lastNodeId } = JSON.parse(result.text).definitions.subgraphs.at(-1).state;
          expect(withoutInstance(await promptOf(result.text), lastNodeId)).toEqual(expected);
          expect(wiringFindings(result.text).length).toBeLessThanOrEqual(findings);
        }
      }
      expect(extracted).toBeGreaterThan(0);
    });

    it("has every node twice when all are cloned", async () => {
      const file = open(text);
      const nodes = file.workflow.graphs[0].nodes.map(({ id }) => id);
      const cloned = (await exportFile(file, { context: "clone", nodes })).text;
      const contents = (prompt) =>
        Object.values(prompt).map((node) => JSON.stringify(node).replace(/\["[\d:]+",/g, "["));
      const once = contents(await promptOf(text));
      expect(contents(await promptOf(cloned)).sort()).toEqual([...once, ...once].sort());
      expect(wiringFindings(cloned).length).toBeLessThanOrEqual(2 * wiringFindings(text).length);
    });
  });
});
