import type { Rule } from "../contract/rule";
import { DIALECTS } from "../dialects/registry";
import { rulesFor } from "./check";

/** The formats that a rule applies to. */
export function describeScope(rule: Rule): string {
  const covered = DIALECTS.filter((dialect) => rulesFor({ dialect }).some(({ id }) => id === rule.id));
  if (covered.length === DIALECTS.length) return "all formats";
  const names = covered.map(({ title, name }) =>
    DIALECTS.every((other) => other.title !== title || covered.includes(other)) ? title : `${title} (${name})`,
  );
  return [...new Set(names)].join(", ");
}

/** A rule's documentation as Markdown. It begins with its id, for the caller to make a heading of. */
export function explainRule(rule: Rule): string {
  const { summary, why, fix, evidence } = rule.docs;
  const severity = rule.severity === "off" ? "set by each format" : rule.severity;
  return `${rule.id}\n\n${summary}\n\nApplies to ${describeScope(rule)}. Default severity: ${severity}.\n\n**Why it matters.** ${why}\n\n**What to do.** ${fix}\n\n**Evidence.** ${evidence}\n${describeExample(rule)}`;
}

function describeExample({ example }: Rule): string {
  const { title } = DIALECTS.find(({ name }) => name === example.dialect)!;
  const given = example.objectInfo || example.catalogues ? ", with a catalogue" : "";
  const named = example.fileName ? `, in \`${example.fileName}\`` : "";
  const beside = example.siblings ? `, beside \`${example.siblings.names().join()}\`` : "";
  return `\n**Example** (${title}${given}${named}${beside}):\n\n\`\`\`diff${example.diff}\n\`\`\`\n`;
}
