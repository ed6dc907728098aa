export type PathStep = string | number;
export type JsonPath = readonly PathStep[];

/** Somewhere in a document, named without offsets. */
export interface Place {
  path: JsonPath;
  /** `member` is the key with its value. The default is the value, or only the head of a container. */
  part?: "key" | "value" | "member";
  /** A stretch of the decoded string (or key) at `path`. */
  start?: number;
  end?: number;
}

export function toPlace(at: JsonPath | Place): Place {
  return "path" in at ? at : { path: at };
}

/** `[...path, step, next]`, which reserves room for twenty steps, at a third of the memory. For code that runs per node. */
export function below(path: JsonPath, step: PathStep, next?: PathStep): JsonPath {
  const child = new Array<PathStep>(path.length + (next === undefined ? 1 : 2));
  for (let depth = 0; depth < path.length; depth++) child[depth] = path[depth]!;
  child[path.length] = step;
  if (next !== undefined) child[path.length + 1] = next;
  return child;
}

export function parentOf(path: JsonPath): JsonPath {
  return path.slice(0, -1);
}

/** Whether `path` is `ancestor` or lies below it. */
export function isWithin(path: JsonPath, ancestor: JsonPath): boolean {
  return ancestor.length <= path.length && ancestor.every((step, index) => step === path[index]);
}

export function samePath(a: JsonPath, b: JsonPath): boolean {
  return a.length === b.length && isWithin(a, b);
}

function pointerStep(step: PathStep): string {
  const needsEscape = typeof step === "string" && (step.includes("~") || step.includes("/"));
  return `/${needsEscape ? step.replaceAll("~", "~0").replaceAll("/", "~1") : step}`;
}

/** The RFC 6901 pointer for a path. */
export function toPointer(path: JsonPath): string {
  let pointer = "";
  for (const step of path) pointer += pointerStep(step);
  return pointer;
}

/** A map keyed by path that can also find the entry above a path. */
export class PathMap<T> {
  private value: T | undefined;
  private readonly children = new Map<PathStep, PathMap<T>>();

  constructor(entries: Iterable<readonly [JsonPath, T]> = []) {
    for (const [path, value] of entries) this.set(path, value);
  }

  set(path: JsonPath, value: T): void {
    path.reduce<PathMap<T>>((map, step) => map.childAt(step), this).value = value;
  }

  get(path: JsonPath): T | undefined {
    return this.descend(path)?.value;
  }

  /** The value at `path` or at its nearest ancestor that has one. */
  enclosing(path: JsonPath, depth = 0): T | undefined {
    const step = path[depth];
    return (step === undefined ? undefined : this.children.get(step)?.enclosing(path, depth + 1)) ?? this.value;
  }

  /** Whether anything is stored at `path`, above it or below it. */
  overlaps(path: JsonPath): boolean {
    return this.enclosing(path) !== undefined || (this.descend(path)?.children.size ?? 0) > 0;
  }

  private descend(path: JsonPath): PathMap<T> | undefined {
    return path.reduce<PathMap<T> | undefined>((map, step) => map?.children.get(step), this);
  }

  private childAt(step: PathStep): PathMap<T> {
    let child = this.children.get(step);
    if (!child) this.children.set(step, (child = new PathMap()));
    return child;
  }
}
