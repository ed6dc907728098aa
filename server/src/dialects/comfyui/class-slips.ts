// Tells a mistyped core class from a custom one. Packs name theirs after the core's: `ImageCrop+`, `VAELoaderKJ`,
// `SAMLoader`, `FSampler`. So far less counts as a slip here than elsewhere.
import { isTypo } from "../../text/names";
import { groupBy } from "../../util/collections";
import { oncePer } from "../../util/once";
import type { NodeClasses } from "./catalogue";
import type { NodeClass } from "./object-info";

const bare = (name: string): string => name.replace(/[\s_-]/g, "");

const namesByLength = oncePer((classes: NodeClasses) =>
  groupBy(
    classes.keys().map((name) => ({ name, lower: bare(name).toLowerCase() })),
    ({ lower }) => lower.length,
  ),
);

/**
 * The classes from which a type differs in case, in spacing, by one letter or by two that changed places. Where the
 * editor seems to have known the type, another spelling or ending is taken as meant: `Lora Loader`, `LoadImages`.
 */
export function classesMeantBy(type: string, classes: NodeClasses, wasKnown = false): NodeClass[] {
  if (/[^\w .-]/.test(type)) return [];
  const written = bare(type);
  const lower = written.toLowerCase();
  const near = [-1, 0, 1].flatMap((more) => namesByLength(classes).get(written.length + more) ?? []);
  return near.flatMap((known) => {
    if (wasKnown && lower.startsWith(known.lower)) return [];
    const meant = isSlip(written, lower, known.lower) && isTypo(type, known.name) ? classes.get(known.name) : undefined;
    return meant && !meant.retired ? meant : [];
  });
}

function isSlip(written: string, lower: string, known: string): boolean {
  const shorter = Math.min(lower.length, known.length);
  let start = 0;
  while (start < shorter && lower[start] === known[start]) start++;
  let tail = 0;
  while (start + tail < shorter && lower.at(-1 - tail) === known.at(-1 - tail)) tail++;
  const [has, wants] = [lower.length - start - tail, known.length - start - tail];
  if (has === 2 && wants === 2) return lower[start] === known[start + 1] && lower[start + 1] === known[start];
  const isInitial = has === 1 && (start === 0 || tail === 0) && /[A-Z]/.test(written[start]!);
  return has <= 1 && wants <= 1 && !isInitial;
}
