// A merge against the diff of the base and one side, through the library.
import { FORMATS, library, nodeIdsIn, tiled } from "./formats.mjs";
import { ensure, race, report } from "./measure.mjs";

const MERGED = ["Weather", "RAGFlow", "Flowise", "ComfyUI"];

/** Each side copies a node, which takes an id that the other may take too, renames one and deletes one. */
async function sideOf(base, start, tag) {
  const { deleteNodes, exportWorkflow, rename } = library();
  const [copied, renamed, deleted] = nodeIdsIn(base).slice(start);
  const { text } = await exportWorkflow(base, { context: "clone", nodes: [copied], seed: 1 });
  return Buffer.from(deleteNodes(rename(text, renamed, `${renamed}90${tag}`).text, [deleted]).text).toString();
}

export async function benchMerging() {
  const { diff, merge } = library();
  for (const format of FORMATS.filter(({ title }) => MERGED.includes(title))) {
    const base = await tiled(format, 1000);
    const [ours, theirs] = [await sideOf(base, 254, 1), await sideOf(base, 507, 2)];
    const merging = () => ensure(merge(base, ours, theirs).conflicts.length === 0, "the merge has conflicts");
    const times = await race(merging, () => diff(base, theirs), { rounds: 5, warmUp: 1 });
    report(`Merge, ${format.title}, 1,000 nodes`, "their diff", times, { atMost: 3 });
  }
}
