import { expect, it } from "vitest";
import { makeRandom, pick } from "../../../server/src/util/random";
import { FlowsiftError } from "../../../server/src/syntax/error";
import { exportFile } from "../../../server/src/operations/export";
import { fixFile } from "../../../server/src/operations/fix";
import { errorsOf } from "../../support/harness";
import { chain, nested, objectInfo, open, uuid, workflowV1 } from "./build";

const JUNK = [
  undefined,
  null,
  0,
  1,
  2,
  4,
  7,
  -10,
  -20,
  "2",
  "",
  "__proto__",
  "Reroute",
  "PrimitiveNode",
  uuid(1),
  [],
  {},
  [1],
];
const REQUESTS = [
  { context: "prompt" },
  { context: "clone", nodes: ["1", "2"], reseed: true },
  { context: "subgraph-promote", nodes: ["2"] },
  { context: "subgraph-promote", nodes: ["7"] },
  { context: "subgraph-promote", nodes: ["3"], widgets: ["3.filename_prefix"] },
];
const options = { objectInfo, dialect: "comfyui" };

function placesIn(value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])]);
}

function refusal(error) {
  if (!(error instanceof FlowsiftError)) throw error;
}

it("refuses or survives any damage, and safe fixes never change the prompt", async () => {
  const random = makeRandom(1);
  for (let round = 0; round < 150; round++) {
    const value = pick(random, [nested, chain, () => chain(workflowV1)])();
    const [owner, key] = pick(random, placesIn(value));
    owner[key] = structuredClone(pick(random, JUNK));
    const text = JSON.stringify(value);
    const file = open(text, options);
    const errors = errorsOf(text, options);
    expect(errors.join(), text).not.toContain("internal-error");

    const [prompt, ...edits] = await Promise.all(REQUESTS.map((request) => exportFile(file, request).catch(refusal)));
    if (errors.length > 0) continue;
    for (const edit of edits) if (edit) expect(errorsOf(edit.text, { dialect: "comfyui" }), text).toEqual([]);
    const fixed = await exportFile(open(fixFile(file).text, options), REQUESTS[0]).catch(refusal);
    expect(fixed?.text, text).toBe(prompt?.text);
  }
});
