import type { Field } from "../contract/fields";
import type { SourceDocument } from "../syntax/document";
import { exactValueAt } from "../syntax/exact-value";
import type { JsonPath, PathStep } from "../syntax/path";
import { childOf, isEmpty, isObject, type MaybeJson } from "../syntax/value";

/** A node, wire or subgraph, which is compared with its own partner and not with whatever is in its place. */
export interface Claim {
  /** Whether both files have it. They then share this object. */
  kept: boolean;
  /** Whether its place in a list means something. */
  ordered: boolean;
  /** Its place counts only among the items for which this is the same. */
  rivals?: unknown;
}

/** What the comparison must know about one value, in a tree that has the shape of the file. */
export class Marks {
  children: Map<PathStep, Marks> | undefined;
  /** Frontend state, or a record of something that is reported in its own right. */
  ignored = false;
  /** Layout, as the field table means it. */
  layout: Field["layout"];
  /** A second record of an edge that not every file has. */
  isWireRecord = false;
  /** It cites an edge that has another id in the new file. */
  citesOldId = false;
  claim: Claim | undefined;
  /** What the value and its key would be after the renames and rewiring that are reported in their own right. */
  value: MaybeJson;
  key: string | undefined;
  normalise: ((value: MaybeJson) => MaybeJson) | undefined;
  /** A list whose order means nothing. */
  unordered = false;
  /** An object, or a list of edges, whose order means something. */
  ordered = false;
  /** For a merge: the same in every file for the records of one node, edge or subgraph. */
  identity: string | undefined;
  /** For a merge: a list of values that are told apart by their places alone. */
  isPositional = false;
  /** For a merge: a tree of edges that both sides changed. It is `rewired` afterwards, or else can only be taken `whole`. */
  contested: "rewired" | "whole" | undefined;

  at(path: JsonPath): Marks {
    return path.reduce<Marks>((marks, step) => marks.child(step), this);
  }

  private child(step: PathStep): Marks {
    let child = this.children?.get(step);
    if (!child) (this.children ??= new Map()).set(step, (child = new Marks()));
    return child;
  }
}

/** A place in one of the two files, which may hold nothing. */
export class ComparedValue {
  /** `written`, unless the marks say otherwise. */
  readonly value: MaybeJson;

  constructor(
    readonly document: SourceDocument,
    readonly marks: Marks | undefined,
    readonly written: MaybeJson,
    readonly parent?: ComparedValue,
    readonly step: PathStep = "",
  ) {
    const value = written === undefined || marks?.value === undefined ? written : marks.value;
    this.value = marks?.normalise ? marks.normalise(value) : value;
  }

  get path(): JsonPath {
    return this.parent ? [...this.parent.path, this.step] : [];
  }

  get isIgnored(): boolean {
    return this.value === undefined || this.marks?.ignored === true;
  }

  get isLayout(): boolean {
    return this.marks?.layout !== undefined;
  }

  /** Whether it is left out of the value that holds it. */
  get isApart(): boolean {
    return this.isIgnored || this.isLayout || this.marks?.claim !== undefined;
  }

  child(step: PathStep): ComparedValue {
    const marks = this.value === this.written ? this.marks?.children?.get(step) : undefined;
    return new ComparedValue(this.document, marks, childOf(this.value, step), this, step);
  }

  at(path: JsonPath): ComparedValue {
    return path.reduce<ComparedValue>((compared, step) => compared.child(step), this);
  }

  children(): ComparedValue[] {
    if (Array.isArray(this.value)) return this.value.map((_, index) => this.child(index));
    return isObject(this.value) ? Object.keys(this.value).map((key) => this.child(key)) : [];
  }

  /** As `child`, whatever the marks would put in place of this value. */
  writtenChild(step: PathStep): ComparedValue {
    return new ComparedValue(this.document, this.marks?.children?.get(step), childOf(this.written, step), this, step);
  }

  /** A value that was blanked as the record of a wire is still shown as it is written. */
  unblanked(): ComparedValue {
    const isBlanked = this.value !== this.written && isEmpty(this.value);
    return isBlanked ? new ComparedValue(this.document, undefined, this.written, this.parent, this.step) : this;
  }

  emptied(): ComparedValue {
    return new ComparedValue(this.document, undefined, undefined, this.parent, this.step);
  }
}

/** Whether parsing may have lost some of this value, or printing would. */
export function isInexact(value: MaybeJson): boolean {
  return typeof value === "number" && !(Math.abs(value) <= Number.MAX_SAFE_INTEGER);
}

/** Every digit of a number for which `isInexact` holds. */
export function digitsOf({ document, path, value }: ComparedValue): string {
  const exact = document.valueAt(path) === value ? exactValueAt(document, path) : value;
  if (typeof exact === "number") return String(Number.isInteger(exact) ? BigInt(exact) : exact);
  return typeof exact === "bigint" ? exact.toString() : "";
}

/** Equal for values with equal content, whatever the order of their keys. */
export function fingerprintOf(compared: ComparedValue): string {
  const { value = null } = compared;
  if (isInexact(value)) return digitsOf(compared);
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const children = compared.children().filter((child) => !child.isApart);
  if (Array.isArray(value)) return `[${children.map(fingerprintOf).join()}]`;
  const members = children.map((child) => JSON.stringify(child.step) + fingerprintOf(child));
  return `{${members.sort().join()}}`;
}

/** The name that an item of a list goes by, if it has one. */
export function labelOf({ value }: ComparedValue): string | undefined {
  const label = isObject(value) ? (value.id ?? value.name) : undefined;
  return (typeof label === "string" && label !== "") || typeof label === "number" ? String(label) : undefined;
}
