// A batch of changes, sorted by the value that each is about.
import type { Change, NewValue } from "../changes";
import type { JsonPath, PathStep } from "../path";
import { applyEdits, disjoint, type TextEdit } from "../text-edits";

export interface Addition {
  /** Absent for an item. */
  key?: string;
  value: NewValue;
  before?: PathStep | undefined;
}

export const byKey = (a: Addition, b: Addition): number => (a.key! < b.key! ? -1 : 1);

/** What is to happen to one value and to those below it. */
export class Plan {
  /** A value that is `set` where there is none is added. */
  replacement: { value: NewValue; mayAdd: boolean; before?: PathStep | undefined } | undefined;
  isRemoved = false;
  /** Earlier members with the same key go too, or removing or renaming this one would bring one of them back. */
  dropsShadowed = false;
  readonly children = new Map<PathStep, Plan>();
  private readonly textSplices: TextEdit[] = [];
  private key: string | undefined;
  private readonly keySplices: TextEdit[] = [];
  private readonly items: Addition[] = [];

  static of(changes: readonly Change[]): Plan {
    const root = new Plan();
    for (const change of changes) root.at(change.path).add(change);
    return root;
  }

  at(path: JsonPath): Plan {
    return path.reduce<Plan>((plan, step) => {
      if (!plan.children.has(step)) plan.children.set(step, new Plan());
      return plan.children.get(step)!;
    }, this);
  }

  /** Whether the value itself changes, as opposed to its key or its presence. */
  get changesValue(): boolean {
    return this.replacement !== undefined || this.textSplices.length + this.items.length + this.children.size > 0;
  }

  get splices(): TextEdit[] {
    return inOrder(this.textSplices);
  }

  /** A key that is a number may be named as one. */
  member(name: string): Plan | undefined {
    return this.children.get(name) ?? (/^\d+$/.test(name) ? this.children.get(Number(name)) : undefined);
  }

  keyFor(name: string): string {
    return this.key ?? applyEdits(name, inOrder(this.keySplices));
  }

  /** What is added to a list, or to a map that `has` some keys. */
  additionsTo(kind: "map" | "list", has: (key: string) => boolean): Addition[] {
    if (kind === "list") return this.items;
    return [...this.children].flatMap(([step, { replacement }]) =>
      replacement?.mayAdd && !has(String(step)) ? { ...replacement, key: String(step) } : [],
    );
  }

  private add(change: Change): void {
    if (change.kind === "replace") this.replacement ??= { value: change.value, mayAdd: false };
    else if (change.kind === "set") this.replacement ??= { value: change.value, mayAdd: true, before: change.before };
    else if (change.kind === "append") this.items.push({ value: change.value, before: change.before });
    else if (change.kind === "splice") (change.inKey ? this.keySplices : this.textSplices).push(change);
    else {
      this.dropsShadowed = true;
      if (change.kind === "rename") this.key ??= change.key;
      if (change.kind === "remove") this.isRemoved = true;
    }
  }
}

function inOrder(splices: readonly TextEdit[]): TextEdit[] {
  return disjoint(splices.map(({ start, end, text }) => ({ start, end, text })));
}
