// The library, in process, against JSON.parse of the same text.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { library } from "./formats.mjs";
import { CORPUS, ensure, flowText, race, report } from "./measure.mjs";

const againstParse = async (measure, text, job, atMost, options) =>
  report(measure, "`JSON.parse`", await race(job, () => JSON.parse(text), options), { atMost });

/** One output that feeds `count` nodes, all of them gone. */
function withDanglingLinks(count) {
  const ids = Array.from({ length: count }, (_, index) => index + 1);
  const outputs = [{ name: "IMAGE", type: "IMAGE", links: ids }];
  const node = {
    id: 1,
    type: "LoadImage",
    pos: [0, 0],
    size: [200, 100],
    flags: {},
    order: 0,
    mode: 0,
    properties: {},
    outputs,
  };
  const links = ids.map((id) => [id, 1, 0, id + 1, 0, "IMAGE"]);
  return JSON.stringify({ version: 0.4, last_node_id: count + 1, last_link_id: count, nodes: [node], links }, null, 2);
}

export async function benchLibrary() {
  const { check, convert, diff, exportWorkflow, fix, outline } = library();
  const text = flowText(1000);
  const changed = Buffer.from(text.replaceAll('"APT"', '"SUI"')).toString();
  ensure(
    check(text).findings.length === 22_998 && diff(text, changed).different,
    "the findings are not those expected",
  );
  await againstParse("Check with positions, 1,000 nodes", text, () => check(text), 8);
  await againstParse("Convert, 1,000 nodes", text, () => convert(text), 10);
  await againstParse("Diff, 1,000 nodes", text, () => diff(text, changed), 20);
  await againstParse("Text outline, 1,000 nodes", text, () => outline(text), 20);

  // It has the key that makes a text worth parsing, so this is the slow case.
  const rows = Array.from({ length: 42_000 }, (_, id) => ({ id, name: `Item ${id}`, tags: ["a", "b"], size: id / 7 }));
  const other = Buffer.from(JSON.stringify({ nodes: rows }, null, 1)).toString();
  ensure(check(other).dialect === undefined, "other JSON was recognised");
  await againstParse("Open 5 MB of other JSON", other, () => check(other), 1.5);

  const mend = (count) => {
    const broken = withDanglingLinks(count);
    return () => ensure(fix(broken, { unsafe: true }).applied === count, "some links were not mended");
  };
  report("Fix 5,000 dangling ComfyUI links", "500 links", await race(mend(5000), mend(500), { rounds: 5, warmUp: 2 }), {
    atMost: 12,
  });

  const read = (name) => readFileSync(join(CORPUS, name), "utf8");
  const [workflow, objectInfo] = [
    read("comfyui/subgraphs/ltx2_i2v.workflow.json"),
    JSON.parse(read("comfyui/object_info.json")),
  ];
  await againstParse(
    "Export a ComfyUI prompt",
    workflow,
    () => exportWorkflow(workflow, { context: "prompt", objectInfo }),
    20,
    { rounds: 51, warmUp: 50 },
  );
}
