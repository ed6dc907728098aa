import type { FlowdropRule } from "../model";
import { byteOrderMark } from "./byte-order-mark";
import { cannotRun } from "./cannot-run";
import { duplicateUuid } from "./duplicate-uuid";
import { edgeAfterTerminal } from "./edge-after-terminal";
import { edgeIntoEvent } from "./edge-into-event";
import { emptyInterface } from "./empty-interface";
import { invalidBinding } from "./invalid-binding";
import { invalidBundleId } from "./invalid-bundle-id";
import { invalidPortName } from "./invalid-port-name";
import { loopbackOnly } from "./loopback-only";
import { malformedHandle } from "./malformed-handle";
import { malformedSecretReference } from "./malformed-secret-reference";
import { misnamedFile } from "./misnamed-file";
import { missingDependency } from "./missing-dependency";
import { overLimit } from "./over-limit";
import { patternMismatch } from "./pattern-mismatch";
import { runtimeEdgeKey } from "./runtime-edge-key";
import { staleDependency } from "./stale-dependency";
import { staleNodeId } from "./stale-node-id";
import { unexposedPort } from "./unexposed-port";

export const rules: readonly FlowdropRule[] = [
  overLimit,
  invalidBundleId,
  invalidPortName,
  invalidBinding,
  unexposedPort,
  malformedHandle,
  staleNodeId,
  runtimeEdgeKey,
  edgeIntoEvent,
  edgeAfterTerminal,
  malformedSecretReference,
  patternMismatch,
  emptyInterface,
  cannotRun,
  loopbackOnly,
  missingDependency,
  staleDependency,
  misnamedFile,
  duplicateUuid,
  byteOrderMark,
];
