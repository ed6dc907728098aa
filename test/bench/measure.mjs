import { join } from "node:path";
import { makeFlow } from "../support/make-flow.mjs";

export const DIST = join(import.meta.dirname, "../../node_modules/.cache/flowsift-bench");
export const CORPUS = process.env.FLOWSIFT_CORPUS ?? join(import.meta.dirname, "../../../shared/corpus");
export const PEERS = join(import.meta.dirname, "peers");

/** Variables such as NODE_EXTRA_CA_CERTS slow every start of Node, which flatters every ratio. */
export const BARE_ENV = { PATH: process.env.PATH };

/** Flat in memory, as a text read from a file is. */
export const flowText = (nodes) => Buffer.from(`${JSON.stringify(makeFlow(nodes), null, 2)}\n`).toString();

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function timed(job) {
  const start = performance.now();
  await job();
  return performance.now() - start;
}

/** Runs ours and the peer in turn. Each gives its own duration, and the first rounds only warm up. */
export async function interleave(ours, peer, { rounds = 15, warmUp = 3 } = {}) {
  const samples = [];
  for (let round = 0; round < warmUp + rounds; round++) samples.push([await ours(round), await peer(round)]);
  const kept = samples.slice(warmUp);
  const ratio = median(kept.map(([a, b]) => a / b));
  return { ours: median(kept.map(([a]) => a)), peer: median(kept.map(([, b]) => b)), ratio };
}

export const race = (ours, peer, options) =>
  interleave(
    () => timed(ours),
    () => timed(peer),
    options,
  );

/** Prints a row. The target is `{ atMost }` times the peer, or `{ faster }` times faster than it. */
export function report(measure, peerName, { ours, peer, ratio }, { atMost, faster, unit = "ms" } = {}) {
  const result = faster ? `${(1 / ratio).toFixed(2)}× as fast` : `${ratio.toFixed(2)}×`;
  const isMet = faster ? 1 / ratio >= faster : ratio <= (atMost ?? Infinity);
  const target = faster > 1 ? `${faster}× as fast` : faster ? "no slower" : atMost ? `at most ${atMost}×` : "none";
  const amounts = `${ours.toFixed(1)} ${unit} | ${peerName}, ${peer.toFixed(1)} ${unit}`;
  console.log(`| ${measure} | ${amounts} | ${result} | ${target}${isMet ? "" : " (missed)"} |`);
}

/** A benchmark of something that did not do the job measures nothing. */
export function ensure(condition, what) {
  if (!condition) throw new Error(`The benchmark is void: ${what}.`);
}
