import { MAX_DEPTH, tooDeep, tooManyValues } from "../limits";

/** A value's index on the tape. The root is 0, and a container's first child comes right after it. */
export type Entry = number;

export const NONE = -1;

const KEY = 0;
const START = 1;
const END = 2;
const SIZE = 3;
const WIDTH = 4;

/** Where every value of a document lies, in document order. It takes a twentieth of the memory of a syntax tree. */
export class Tape {
  constructor(private readonly cells: Int32Array) {}

  get length(): number {
    return this.cells.length / WIDTH;
  }

  /** The offset of the key's opening quote, or NONE for an array item and the root. */
  keyStart(entry: Entry): number {
    return this.cells[entry * WIDTH + KEY]!;
  }

  start(entry: Entry): number {
    return this.cells[entry * WIDTH + START]!;
  }

  end(entry: Entry): number {
    return this.cells[entry * WIDTH + END]!;
  }

  memberStart(entry: Entry): number {
    const key = this.keyStart(entry);
    return key === NONE ? this.start(entry) : key;
  }

  /** The first entry that is not inside this one: its next sibling, if it has one. */
  after(entry: Entry): Entry {
    return entry + this.cells[entry * WIDTH + SIZE]!;
  }

  children(entry: Entry): Entry[] {
    const children: Entry[] = [];
    for (let child = entry + 1, end = this.after(entry); child < end; child = this.after(child)) children.push(child);
    return children;
  }

  /** The tape after the text of `entry`, which lies inside `ancestors`, became the text that `fragment` indexes. */
  withReplaced(ancestors: readonly Entry[], entry: Entry, fragment: Tape): Tape {
    const offset = this.start(entry);
    const growth = offset + fragment.end(0) - this.end(entry);
    const added = fragment.length - (this.after(entry) - entry);
    const cells = new Int32Array(this.cells.length + added * WIDTH);
    const tail = (entry + fragment.length) * WIDTH;
    cells.set(this.cells.subarray(0, entry * WIDTH));
    cells.set(fragment.cells, entry * WIDTH);
    cells.set(this.cells.subarray(this.after(entry) * WIDTH), tail);
    shift(cells.subarray(entry * WIDTH, tail), offset);
    shift(cells.subarray(tail), growth);
    cells[entry * WIDTH + KEY] = this.keyStart(entry);
    for (const ancestor of ancestors) {
      cells[ancestor * WIDTH + END]! += growth;
      cells[ancestor * WIDTH + SIZE]! += added;
    }
    return new Tape(cells);
  }
}

function shift(cells: Int32Array, distance: number): void {
  for (let cell = 0; cell < cells.length; cell += WIDTH) {
    if (cells[cell + KEY] !== NONE) cells[cell + KEY]! += distance;
    cells[cell + START]! += distance;
    cells[cell + END]! += distance;
  }
}

function doubled(cells: Int32Array): Int32Array<ArrayBuffer> {
  const grown = new Int32Array(cells.length * 2);
  grown.set(cells);
  return grown;
}

/** The characters that a value takes in an indented workflow, with its key. */
const TYPICAL_VALUE_LENGTH = 25;

export class TapeBuilder {
  private cells: Int32Array;
  private used = 0;
  private readonly openCells: number[] = [];

  constructor(
    textLength: number,
    private readonly maxValues = Infinity,
  ) {
    this.cells = new Int32Array((Math.floor(textLength / TYPICAL_VALUE_LENGTH) + 16) * WIDTH);
  }

  add(keyStart: number, start: number, end: number): void {
    if (this.used === this.maxValues * WIDTH) throw tooManyValues();
    if (this.used === this.cells.length) this.cells = doubled(this.cells);
    const { cells, used } = this;
    cells[used + KEY] = keyStart;
    cells[used + START] = start;
    cells[used + END] = end;
    cells[used + SIZE] = 1;
    this.used += WIDTH;
  }

  open(keyStart: number, start: number): void {
    if (this.openCells.push(this.used) > MAX_DEPTH) throw tooDeep();
    this.add(keyStart, start, start);
  }

  close(end: number): void {
    const cell = this.openCells.pop() ?? 0;
    this.cells[cell + END] = end;
    this.cells[cell + SIZE] = (this.used - cell) / WIDTH;
  }

  finish(textLength: number): Tape {
    while (this.openCells.length > 0) this.close(textLength);
    const { cells, used } = this;
    return new Tape(used > cells.length * 0.75 ? cells.subarray(0, used) : cells.slice(0, used));
  }
}
