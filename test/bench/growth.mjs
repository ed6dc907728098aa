// How each operation grows with ten times the nodes. A row gives the format and state in which it grows most.
import { FORMATS, library, nodeIdsIn, tiled } from "./formats.mjs";
import { race, report } from "./measure.mjs";

const [SMALL, LARGE] = [50, 500];
const TARGET = 12;

/** From the last, the nodes that can be renamed and deleted. An entry node, for one, cannot. */
function* editable(text, ids) {
  for (const id of ids.toReversed()) {
    try {
      library().deleteNodes(library().rename(text, id, `${id}9`).text, [`${id}9`]);
      yield id;
    } catch (error) {
      if (error.code !== "refused") throw error;
    }
  }
}

function operationsOn(text) {
  const flowsift = library();
  const ids = nodeIdsIn(text);
  const [one, other] = editable(text, ids);
  const [ours, theirs] = [one, other].map((id) => flowsift.deleteNodes(text, [id]).text);
  return {
    check: () => flowsift.check(text),
    "check --fix --unsafe": () => flowsift.fix(text, { unsafe: true }),
    convert: () => flowsift.convert(text),
    outline: () => flowsift.outline(text),
    downstream: () => flowsift.downstream(text, [ids[0]]),
    get: () => flowsift.get(text, one),
    rename: () => flowsift.rename(text, one, `${one}9`),
    delete: () => flowsift.deleteNodes(text, [one]),
    diff: () => flowsift.diff(text, ours),
    merge: () => flowsift.merge(text, ours, theirs),
    scrub: () => flowsift.scrub(text),
    requires: () => flowsift.requires(text),
  };
}

/** Every fifth node gets another id, so that its edges dangle and the references to it are dead. */
function breakIds(value) {
  if (!(value instanceof Object)) return;
  const entries = Object.entries(value);
  for (const [index, [key, member]] of entries.entries()) {
    if (member?.class_type && index % 5 === 4) [value[`${key}0000`], value[key]] = [member, undefined];
    if (key !== "nodes") breakIds(member);
    else
      for (const node of member.filter((_, at) => at % 5 === 4)) {
        const idKey = node.typeVersion ? "name" : "id";
        node[idKey] += typeof node[idKey] === "number" ? 1e6 : "0";
      }
  }
}

export async function benchGrowth() {
  const worst = new Map();
  for (const format of FORMATS) {
    for (const [state, damage] of Object.entries({ sound: undefined, broken: breakIds })) {
      const texts = [await tiled(format, SMALL, damage), await tiled(format, LARGE, damage)];
      const scale = (10 * nodeIdsIn(texts[0]).length) / nodeIdsIn(texts[1]).length;
      const [small, large] = texts.map(operationsOn);
      for (const name of Object.keys(small)) {
        // Ten runs on the small file make as much garbage as one on the large.
        const tenTimes = () => Array.from({ length: 10 }, small[name]);
        const measure = async (rounds) => {
          const { ours, peer, ratio } = await race(large[name], tenTimes, { rounds, warmUp: 0 });
          return { where: `${state} ${format.title}`, ours, peer: peer / 10, ratio: ratio * 10 * scale };
        };
        // The worst of many single runs is only noise, so one that is over the target is measured properly.
        const first = await measure(1);
        const result = first.ratio > TARGET ? await measure(format.isYaml ? 3 : 7) : first;
        if (result.ratio > (worst.get(name)?.ratio ?? 0)) worst.set(name, result);
      }
    }
  }
  for (const [name, result] of worst)
    report(`\`${name}\`, ${LARGE} nodes of ${result.where}`, `${SMALL} nodes`, result, { atMost: TARGET });
}
