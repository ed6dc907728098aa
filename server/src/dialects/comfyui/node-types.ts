// The node types that the server does not know: the editor's own, and those of the most used extensions.

export const PRIMITIVE = "PrimitiveNode";
export const NOTES = new Set<string | undefined>(["Note", "MarkdownNote"]);
export const REROUTES = new Set<string | undefined>(["Reroute", "Reroute (rgthree)"]);

/** KJNodes' wireless pair: a getter gives what feeds the setter of the same name. */
export const SETTER = "SetNode";
export const GETTER = "GetNode";

/** rgthree's labels and switches. No data passes through them, and the modes that they set are saved. */
export const PANELS = new Set<string | undefined>(
  [
    ...["Label", "Bookmark", "Node Collector", "Fast Actions Button"],
    ...["Fast Muter", "Fast Bypasser", "Fast Groups Muter", "Fast Groups Bypasser"],
    ...["Mute / Bypass Relay", "Mute / Bypass Repeater"],
  ].map((name) => `${name} (rgthree)`),
);

/** Types that never reach a prompt. */
export const EDITOR_TYPES = new Set([PRIMITIVE, ...NOTES, ...REROUTES, SETTER, GETTER, ...PANELS]);

export const SEARCH_NAME = "Node name for S&R";

export function isLegacyGroup(type: string | undefined): boolean {
  return /^workflow[>/]/.test(type ?? "");
}

export function isUuid(type: string | undefined): boolean {
  return type?.length === 36 && /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i.test(type);
}

/** The editor gives every server node its type as a search name, except those that save files. */
export function getsSearchName(type: string): boolean {
  return !type.includes("Save") && !EDITOR_TYPES.has(type) && !isUuid(type) && !isLegacyGroup(type);
}
