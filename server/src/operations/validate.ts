import { type Options, SEVERITIES } from "../contract/options";
import { describeUnknownRule, ruleById } from "../rules/registry";
import { FlowsiftError } from "../syntax/error";
import { describeType, quoteList, typeOf } from "../text/wording";
import { FOLLOW_CHOICES } from "./downstream";

const CHOICES: Record<string, readonly string[]> = {
  to: ["essential", "full"],
  weatherEdition: ["classic", "lean"],
  deletedPorts: ["keep", "remove"],
  prefer: ["ours", "theirs"],
  follow: FOLLOW_CHOICES,
  format: ["text", "json", "mermaid", "svg"],
};

/** For callers without types: a wrong argument must not pass for a default, or for a file with no findings. */
export function validate(text: unknown, options: Options): void {
  if (typeof text !== "string") reject(`Pass the file's text as a string, not ${describeType(typeOf(text))}.`);
  for (const [name, value] of Object.entries(options)) {
    if (Object.hasOwn(CHOICES, name)) requireChoice(`The option "${name}"`, value, CHOICES[name]!);
  }
  const { rules = {}, suppress = [] } = options;
  for (const id of [...Object.keys(rules), ...suppress.map(({ rule }) => rule)]) {
    if (!ruleById(id)) reject(describeUnknownRule(id));
    requireChoice(`The severity of ${id}`, rules[id], [...SEVERITIES, "off"]);
  }
}

function requireChoice(subject: string, value: unknown, choices: readonly string[]): void {
  if (value !== undefined && !choices.includes(value as string)) reject(`${subject} must be ${quoteList(choices)}.`);
}

function reject(message: string): never {
  throw new FlowsiftError("configuration", message);
}
