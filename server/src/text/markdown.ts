import { printable } from "./wording";

/** Text for the middle of a line of Markdown, in which nothing becomes markup, a link or a new line. */
export function escapeMarkdown(text: string): string {
  return printable(text)
    .replace(/[\\`*_[\]<>#|~&$@!]|:(?=\S)|(?<=www)\./gi, "\\$&")
    .replace(/^(\s{0,3}\d{0,9})([-+=.)])/, "$1\\$2");
}

/** Text as inline code, on one line. In a table, the caller must also escape `|`. */
export function codeSpan(text: string): string {
  const shown = printable(text) || " ";
  const fence = "`".repeat(longestBacktickRun(shown) + 1);
  // Renderers take one space off each end.
  const padding = /^[` ]|[` ]$/.test(shown) && shown.trim() !== "" ? " " : "";
  return fence + padding + shown + padding + fence;
}

/** A fenced block that the text cannot close. Line breaks and tabs are its only control characters. */
export function codeBlock(text: string, language: string): string {
  const shown = text.replaceAll("\r\n", "\n").replace(/[^\n\t]+/g, printable);
  const fence = "`".repeat(Math.max(longestBacktickRun(shown) + 1, 3));
  return `${fence}${language}\n${shown}\n${fence}`;
}

function longestBacktickRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}
