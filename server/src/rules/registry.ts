import type { Rule } from "../contract/rule";
import { DIALECTS } from "../dialects/registry";
import { similarNames } from "../text/names";
import { didYouMean, quote } from "../text/wording";
import { bareNodeType } from "./bare-node-type";
import { bareNodeTypeInData } from "./bare-node-type-in-data";
import { cycle } from "./cycle";
import { danglingEdge } from "./dangling-edge";
import { deadReference } from "./dead-reference";
import { duplicateEdge } from "./duplicate-edge";
import { duplicateId } from "./duplicate-id";
import { duplicateKey } from "./duplicate-key";
import { emptyInput } from "./empty-input";
import { exposedSecret } from "./exposed-secret";
import { frontendField } from "./frontend-field";
import { invalidField } from "./invalid-field";
import { invalidValue } from "./invalid-value";
import { missingField } from "./missing-field";
import { missingInput } from "./missing-input";
import { missingParent } from "./missing-parent";
import { parentOrder } from "./parent-order";
import { personalPath } from "./personal-path";
import { selfEdge } from "./self-edge";
import { syntaxError } from "./syntax-error";
import { typeMismatch } from "./type-mismatch";
import { unconnectedNode } from "./unconnected-node";
import { unknownHandle } from "./unknown-handle";
import { unknownInput } from "./unknown-input";
import { unknownNodeType } from "./unknown-node-type";
import { unreachableNode } from "./unreachable-node";
import { unreadyReference } from "./unready-reference";
import { unroutableId } from "./unroutable-id";

/** The rules that name no format's keys. */
export const NEUTRAL_RULES: readonly Rule[] = [
  syntaxError,
  duplicateKey,
  frontendField,
  bareNodeType,
  bareNodeTypeInData,
  missingField,
  invalidField,
  duplicateId,
  danglingEdge,
  unknownHandle,
  duplicateEdge,
  selfEdge,
  cycle,
  unconnectedNode,
  unroutableId,
  missingParent,
  parentOrder,
  deadReference,
  unreachableNode,
  unreadyReference,
  unknownNodeType,
  missingInput,
  emptyInput,
  unknownInput,
  invalidValue,
  typeMismatch,
  exposedSecret,
  personalPath,
];

const EVERY_CHECK = [...NEUTRAL_RULES, ...DIALECTS.flatMap(({ rules }) => rules)];

/** One for each id. Formats that check for the same fault share its documentation. */
export const ALL_RULES: readonly Rule[] = [...new Map(EVERY_CHECK.map((rule) => [rule.docs, rule])).values()];

export function ruleById(id: string): Rule | undefined {
  return ALL_RULES.find((rule) => rule.id === id);
}

export function describeUnknownRule(id: string): string {
  const [similar] = similarNames(
    id,
    ALL_RULES.map((rule) => rule.id),
  );
  return `There is no rule called ${quote(id)}.${didYouMean(similar, "`flowsift explain` lists them.")}`;
}
