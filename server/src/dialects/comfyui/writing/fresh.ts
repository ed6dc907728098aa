import type { InputSpec } from "../../../graph/catalogue";
import { type Change, type NewValue, set } from "../../../syntax/changes";
import { isObject } from "../../../syntax/value";
import { type Random, randomUuid } from "../../../util/random";
import { appendAll } from "../links";
import type { ComfyWorkflow } from "../model";

/** Without its class, a node is trusted to take no more than a signed 32-bit seed. */
const SEED_RANGE = 2 ** 31;

export function isSeedName(name: string): boolean {
  return /(?:^|[_.])seed(?:_\d{1,4})?$/i.test(name.slice(-20));
}

export function newSeed(random: Random, spec: InputSpec | undefined): number {
  const min = Math.max(spec?.min ?? 0, 0);
  return min + Math.floor(random() * Math.min(SEED_RANGE, (spec?.max ?? Infinity) - min + 1));
}

/** Hands out UUIDs that no definition has, which `--seed` would otherwise repeat from one run to the next. */
export function uuidMaker({ definitions }: ComfyWorkflow, random: Random): () => string {
  const taken = new Set(definitions.map(({ id }) => id));
  return () => {
    let id: string;
    do id = randomUuid(random);
    while (taken.has(id));
    taken.add(id);
    return id;
  };
}

export function addDefinitions({ root }: ComfyWorkflow, subgraphs: readonly NewValue[]): Change[] {
  const { definitions } = root.raw;
  if (subgraphs.length === 0) return [];
  if (!isObject(definitions)) return [set(["definitions"], { subgraphs })];
  return appendAll(definitions.subgraphs, ["definitions", "subgraphs"], subgraphs);
}
