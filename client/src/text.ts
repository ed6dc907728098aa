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
