// Text for messages and labels. VS Code reads markup in some of them, and names from a workflow must stay text.

const ZERO_WIDTH_SPACE = "\u200b";

/** A notification turns `[label](command:id)` into a link that runs the command. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", `]${ZERO_WIDTH_SPACE}(`);
}

/** A quick pick turns `$(name)` into an icon. */
export function withoutIcons(text: string): string {
  return text.replaceAll("$(", `$${ZERO_WIDTH_SPACE}(`);
}

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The first notes, and a sentence on how many more there are. */
export function withRestCounted(notes: readonly string[], limit: number): string[] {
  const rest = notes.length - limit;
  return rest > 0 ? [...notes.slice(0, limit), `And ${count(rest, "more note")}.`] : [...notes];
}
