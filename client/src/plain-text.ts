// VS Code reads markup in some of its messages and labels. Names from a workflow must stay text there.

const ZERO_WIDTH_SPACE = "\u200b";

/** A notification turns `[label](command:id)` into a link that runs the command. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", `]${ZERO_WIDTH_SPACE}(`);
}

/** A quick pick turns `$(name)` into an icon. */
export function withoutIcons(text: string): string {
  return text.replaceAll("$(", `$${ZERO_WIDTH_SPACE}(`);
}
