import type { ExactValue } from "../syntax/exact-value";
import type { Random } from "../util/random";

/** A node as `beforeSerialize` handlers see it. */
export interface SerializedNode {
  id: string;
  type?: string;
  title?: string;
}

export interface PromptRequest {
  random: Random;
  now: Date;
  /** Runs the user's handlers on one input value. Gives the value to write, or undefined to leave the input out. */
  serialize(node: SerializedNode, name: string, value: ExactValue): Promise<ExactValue | undefined>;
  /** Whether there are any handlers. With none, `serialize` gives back what it is given. */
  hasHandlers: boolean;
  /** Tells the user something, on standard error. */
  note(message: string): void;
}
