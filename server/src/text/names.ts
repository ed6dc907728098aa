import { distance } from "fastest-levenshtein";
import { groupBy } from "../util/collections";
import { oncePer } from "../util/once";

/** Nobody mistypes a paragraph, and comparing long strings is slow. */
const MAX_NAME_LENGTH = 300;

/** The candidates that `name` is likeliest to be a typo for. */
export function similarNames(name: string, candidates: Iterable<string>, limit = 3): string[] {
  if (name.length > MAX_NAME_LENGTH) return [];
  const wanted = simplified(name);
  const allowed = Math.max(wanted.length > 3 ? 2 : 1, Math.floor(wanted.length / 3));
  // In an id such as `Agent:RedFoxesRun`, what follows the colon is unique by itself.
  const tail = /:[^:]{8,}$/.exec(name)?.[0] ?? "";
  const scored: [string, number][] = [];
  for (const candidate of new Set(candidates)) {
    if (candidate === name || candidate.length > MAX_NAME_LENGTH) continue;
    const other = simplified(candidate);
    const contained = Math.min(wanted.length, other.length) > 3 && (other.includes(wanted) || wanted.includes(other));
    const score = Math.abs(other.length - wanted.length) > allowed ? Infinity : distance(wanted, other);
    if (tail !== "" && candidate.endsWith(tail)) scored.push([candidate, 1]);
    else if (score <= allowed && score < wanted.length) scored.push([candidate, score]);
    else if (contained) scored.push([candidate, allowed + 1]);
  }
  scored.sort((a, b) => a[1] - b[1]);
  // Numbered ids are all alike, so only the very best are worth offering.
  return scored
    .filter(([, score]) => score === scored[0]![1])
    .slice(0, limit)
    .map(([candidate]) => candidate);
}

/** Whether `name` can only be a mistyping of `meant`. With another number it may well be another node, since deleted. */
export function isTypo(name: string, meant: string): boolean {
  const digits = (text: string): string => text.replace(/\D/g, "");
  const [written, wanted] = [simplified(name), simplified(meant)];
  const letters = (text: string): string => [...text].sort().join("");
  const changes = distance(written, wanted);
  // Two changes make another word of a short one, unless they only swap letters.
  const isNear = changes === 2 ? written.length >= 8 || letters(written) === letters(wanted) : changes < 2;
  return isNear && digits(name) === digits(meant) && (changes === 0 || wanted.length > 3);
}

/** Comparing every wrong name with every known one would take quadratic time in a ruined file. */
const MAX_FULL_SEARCHES = 10;
/** In each of a name's three families. A graph of no more names than that is always searched in full. */
const MAX_RELATIVES = 16;

interface KnownNames {
  keys(): Iterable<string>;
}

/** `similarNames` for one run of a rule. After many searches, it compares a name only with its relatives. */
export function suggester(): (name: string, known: KnownNames) => string[] {
  let searches = 0;
  const stateOf = oncePer((known: KnownNames) => ({ names: [...known.keys()], found: new Map<string, string[]>() }));
  const familiesIn = oncePer((names: string[]) => {
    const members = names.flatMap((name) => familiesOf(name).map((family) => ({ name, family })));
    return groupBy(members, ({ family }) => family);
  });
  const candidatesFor = (name: string, names: string[]): string[] => {
    if (names.length <= 3 * MAX_RELATIVES || searches++ < MAX_FULL_SEARCHES) return names;
    const families = familiesOf(name).map((family) => familiesIn(names).get(family) ?? []);
    return families.flatMap((members) => members.slice(0, MAX_RELATIVES).map((member) => member.name));
  };
  return (name, known) => {
    const { names, found } = stateOf(known);
    if (!found.has(name)) found.set(name, similarNames(name, candidatesFor(name, names)));
    return found.get(name)!;
  };
}

/** A name shares one of these with those that differ only in their number, and with nearly any mistyping of it. */
function familiesOf(name: string): string[] {
  const short = simplified(name.slice(0, MAX_NAME_LENGTH));
  const [letters, digits] = [short.replace(/\d/g, ""), short.replace(/\D/g, "")];
  return [letters, `${letters.slice(0, 2)}<${digits}`, `${letters.slice(-2)}>${digits}`];
}

/** The closest candidate, however far. */
export function nearestName(name: string, candidates: readonly string[]): string | undefined {
  const score = (candidate: string): number =>
    distance(name.slice(0, MAX_NAME_LENGTH), candidate.slice(0, MAX_NAME_LENGTH));
  return (
    similarNames(name, candidates)[0] ??
    candidates.filter((each) => each !== name).sort((a, b) => score(a) - score(b))[0]
  );
}

/** Case and separators are the commonest typos, and cost nothing. */
function simplified(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}

/** `name` with its trailing number raised, or one added, until it is free. */
export function freshName(name: string, isTaken: (name: string) => boolean): string {
  const digits = /\d{1,9}$/.exec(name.slice(-9))?.[0];
  const stem = digits === undefined ? `${name}_` : name.slice(0, -digits.length);
  let number = Number(digits ?? 1) + 1;
  while (isTaken(stem + number)) number++;
  return stem + number;
}

/** `freshName` for many names that are each then taken. It goes on from the last with the same stem, to stay linear. */
export function nameMaker(isTaken: (name: string) => boolean): (name: string) => string {
  const lastByStem = new Map<string, string>();
  return (name) => {
    const stem = name.replace(/\d{1,9}$/, "");
    const fresh = freshName(lastByStem.get(stem) ?? name, isTaken);
    lastByStem.set(stem, fresh);
    return fresh;
  };
}
