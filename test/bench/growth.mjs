// How each operation grows with ten times the nodes. A row gives the format and state in which it grows most.
import { FORMATS, library, nodeIdsIn, tiled } from "./formats.mjs";
import { race, report } from "./measure.mjs";

const [SMALL, LARGE] = [50, 500];
const TARGET = 12;

/** The candidates for which an edit is not refused. An entry node, for one, cannot be deleted. */
function* accepted(candidates, edit) {
  for (const candidate of candidates) {
    try {
      edit(candidate);
      yield candidate;
    } catch (error) {
      if (!["refused", "unknown-node"].includes(error.code)) throw error;
    }
  }
}

/** Each edits by name, near the end of the file. */
function editsOf(text) {
  const flowsift = library();
  const { nodes, wires } = JSON.parse(flowsift.outline(text, { format: "json" })).graphs[0];
  const texts = nodes.flatMap(({ id, settings }) =>
    Object.entries(settings).flatMap(([name, value]) => (typeof value === "string" ? [[id, name, `${value}x`]] : [])),
  );
  const set = ([node, setting, value]) => flowsift.set(text, node, setting, value);
  const add = ({ type = "" }) => flowsift.add(text, type);
  const cut = ({ source, target, ...ports }) => flowsift.disconnect(text, source, target, ports).text;
  const join = (wire, unwired = cut(wire)) => flowsift.connect(unwired, wire.source, wire.target, wire);
  const [[setting], [node], [wire]] = [
    accepted(texts.toReversed(), set),
    accepted(nodes.toReversed(), add),
    accepted(wires.toReversed(), join),
  ];
  const unwired = cut(wire);
  const batch = [
    { op: "disconnect", ...wire },
    { op: "connect", ...wire },
  ];
  return {
    set: () => set(setting),
    add: () => add(node),
    connect: () => join(wire, unwired),
    disconnect: () => cut(wire),
    apply: () => flowsift.apply(text, batch),
  };
}

function operationsOn(text) {
  const flowsift = library();
  const ids = nodeIdsIn(text);
  const [one, other] = accepted(ids.toReversed(), (id) =>
    flowsift.deleteNodes(flowsift.rename(text, id, `${id}9`).text, [`${id}9`]),
  );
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
    export: () => flowsift.exportWorkflow(text, { context: "workflow" }),
    ...editsOf(text),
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
        const tenTimes = async () => {
          for (let run = 0; run < 10; run++) await small[name]();
        };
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
