// One run as the Python engine schedules it, with no node doing any work.
//
// It goes in waves: all that is queued starts together, and each node then queues its successors. No node waits for its
// other predecessors. One that asks for a result before it starts is dropped if that node is not ahead of it.
import { asArray, asObject, asString } from "../../../syntax/value";
import { type Flow, pauses, type Station } from "./flow";
import type { Need, Needs } from "./needs";

export interface Outcome {
  /** The number of exits at each decision that the run met, in order. */
  forks: number[];
  /** The work that it took. */
  cost: number;
  /** The needs that were met at least once. */
  met: Set<Need>;
  /** Those that were not at least once. */
  missed: Map<Need, Miss>;
  /** The nodes that were dropped and never ran. */
  dropped: Set<Station>;
  repeats: Map<Station, Repeat>;
}

export interface Miss {
  /** Decisions that may exclude each other led to it, so the run may never happen. */
  isDoubtful: boolean;
  /** The source ran in the same wave or in a later one. */
  isTooSoon?: boolean;
  drops: boolean;
}

/** A node that ran again in the same round, because another predecessor queued it. */
export interface Repeat {
  after: [Station, Station];
  isStaggered: boolean;
  isDoubtful: boolean;
}

interface Entry {
  station: Station;
  queuedBy?: Station;
  round: Round;
}

/** A pass through a container's children, or through the workflow. */
interface Round {
  number: number;
  outer?: Round;
  firstRuns: Map<Station, { queuedBy?: Station; wave: number }>;
}

/** The second shows what one round leaves for the next. */
const ROUNDS = 2;

/** `choices` picks the exit at the first decisions, and the rest take their first. Past `limit` it gives up. */
export function rehearse(flow: Flow, needs: Needs, choices: readonly number[], limit: number): Outcome | undefined {
  return new Rehearsal(flow, needs, choices).run(limit);
}

class Rehearsal {
  private readonly outcome: Outcome = {
    forks: [],
    cost: 0,
    met: new Set(),
    missed: new Map(),
    dropped: new Set(),
    repeats: new Map(),
  };
  /** The wave in which each node first ran. */
  private readonly started = new Map<Station, number>();
  private wave = 0;
  private queue: Entry[] = [];
  private last?: Station;
  /** The engine drops no node once it has paused for a form. */
  private isResumed = false;
  /** The nodes that have decided, and what they tested. */
  private readonly tested = new Set<string>();
  private isDoubtful = false;

  constructor(
    private readonly flow: Flow,
    private readonly needs: Needs,
    private readonly choices: readonly number[],
  ) {}

  run(limit: number): Outcome | undefined {
    const { outcome } = this;
    this.queue = [{ station: this.flow.entry, round: { number: 0, firstRuns: new Map() } }];
    for (; this.queue.length > 0; this.wave++) {
      const running: Entry[] = [];
      for (const entry of this.nextWave()) {
        if (this.begin(entry)) running.push(entry);
        if (outcome.cost > limit) return undefined;
      }
      this.last = running.at(-1)?.station;
      for (const entry of running) {
        this.goOn(entry);
        if (outcome.cost > limit) return undefined;
      }
    }
    for (const [{ source }, miss] of outcome.missed) miss.isTooSoon = this.started.has(source);
    for (const station of outcome.dropped) if (this.started.has(station)) outcome.dropped.delete(station);
    return outcome;
  }

  private nextWave(): Entry[] {
    const queued = this.queue.splice(0);
    if (!queued.some(({ station }) => pauses(station))) return queued;
    this.isResumed = true;
    const isForm = ({ station }: Entry): number => Number(station.step.operator === "UserFillUp");
    return queued.sort((a, b) => isForm(b) - isForm(a));
  }

  /** Whether the node runs. */
  private begin(entry: Entry): boolean {
    const { outcome, started, wave } = this;
    const { station } = entry;
    const needs = [...(this.needs.get(station)?.values() ?? [])];
    outcome.cost += 1 + needs.length;
    // A pipeline runs its queue one node at a time, and drops none.
    const isPipeline = this.flow.entry.node.id === "File";
    const drops = ({ source, timing }: Need): boolean =>
      timing === "before it starts" && !started.has(source) && !this.isResumed && !isPipeline;
    const seesOwnWave = isPipeline || streams(station);
    for (const need of needs) {
      const isDone = (started.get(need.source) ?? Infinity) < wave + Number(seesOwnWave);
      if (isDone) outcome.met.add(need);
      else if (!outcome.missed.has(need)) outcome.missed.set(need, { isDoubtful: this.isDoubtful, drops: drops(need) });
    }
    if (needs.some(drops)) {
      outcome.dropped.add(station);
      return false;
    }
    if (!started.has(station)) started.set(station, wave);
    this.noteRepeat(entry);
    return true;
  }

  private noteRepeat({ station, queuedBy, round }: Entry): void {
    const { repeats } = this.outcome;
    const first = round.firstRuns.get(station);
    if (!first) round.firstRuns.set(station, { queuedBy, wave: this.wave });
    else if (first.queuedBy && queuedBy && first.queuedBy !== queuedBy && !repeats.has(station)) {
      const isStaggered = first.wave !== this.wave;
      repeats.set(station, { after: [first.queuedBy, queuedBy], isStaggered, isDoubtful: this.isDoubtful });
    }
  }

  private goOn({ station, queuedBy, round }: Entry): void {
    const { container, start, exits, step } = station;
    if (start) return this.enqueue([start], station, round);
    if (station === container?.start) {
      const [number, outer] = queuedBy === container ? [1, round] : [round.number + 1, round.outer ?? round];
      if (number > ROUNDS) return this.enqueue(container.exits[0]!, container, outer);
      return this.enqueue(exits[0]!, station, { number, outer, firstRuns: new Map() });
    }
    if (step.operator === "ExitLoop" && container?.step.operator === "Loop")
      return this.enqueue(container.exits[0]!, container, round.outer ?? round);
    const next = exits[exits.length > 1 ? this.decide(station) : 0] ?? [];
    this.enqueue(next.length === 0 && container?.start ? [container.start] : next, station, round);
  }

  private decide(station: Station): number {
    const subjects = subjectsOf(station);
    this.outcome.cost += subjects.length;
    this.isDoubtful ||= subjects.some((subject) => this.tested.has(subject));
    for (const subject of [station.node.id, ...subjects]) this.tested.add(subject);
    return this.choices[this.outcome.forks.push(station.exits.length) - 1] ?? 0;
  }

  /** The engine passes over a node only if it is the very last on its list, which may be one that has just run. */
  private enqueue(stations: readonly Station[], queuedBy: Station, round: Round): void {
    this.outcome.cost += stations.length;
    for (const station of stations) {
      if (station !== this.last) this.queue.push({ station, queuedBy, round });
      this.last = station;
    }
  }
}

/** What a Switch tests: variables, and the nodes whose results it reads. */
function subjectsOf({ values }: Station): string[] {
  const tests = asArray(values.conditions).flatMap((condition) => asArray(asObject(condition).items));
  return tests.flatMap((test) => asString(asObject(test).cpn_id)?.split("@")[0] || []);
}

/** A streamed Message reads its references only when the rest of its wave is done. */
export function streams({ step, values }: Pick<Station, "step" | "values">): boolean {
  if (step.operator !== "Message" || values.stream === false) return false;
  return !asArray(values.content).some((text) => typeof text === "string" && /\{\{|\}\}|\{%/.test(text));
}
