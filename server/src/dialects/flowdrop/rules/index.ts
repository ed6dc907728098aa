import type { FlowdropRule } from "../model";
import { cannotRun } from "./cannot-run";
import { edgeAfterTerminal } from "./edge-after-terminal";
import { edgeIntoEvent } from "./edge-into-event";
import { emptyInterface } from "./empty-interface";
import { invalidBinding } from "./invalid-binding";
import { invalidBundleId } from "./invalid-bundle-id";
import { invalidPortName } from "./invalid-port-name";
import { loopbackOnly } from "./loopback-only";
import { malformedHandle } from "./malformed-handle";
import { malformedSecretReference } from "./malformed-secret-reference";
import { overLimit } from "./over-limit";
import { patternMismatch } from "./pattern-mismatch";
import { runtimeEdgeKey } from "./runtime-edge-key";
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
];
