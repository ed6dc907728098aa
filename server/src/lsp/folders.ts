// Converting the files of a folder, most of which are not open.
import { relative } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { CancellationToken } from "vscode-languageserver";
import { openWorkflow, requireWorkflow } from "../dialects/open";
import { readText, writeText } from "../host/files";
import { walkFolder } from "../host/walk";
import { FlowsiftError } from "../syntax/error";
import { type Conversion, convertFile, describeNote } from "../operations/convert";
import { refusal, type Requests } from "./protocol";
import type { Session } from "./session";
import { filePathOf, uriOf } from "./uris";
import { apply } from "./workspace-edits";

type Found = Requests["flowsift/findConvertible"][1];
type Converted = Requests["flowsift/convertFile"][1];

const NOTHING_REMOVED = { fieldsRemoved: 0, bytesRemoved: 0 };

export function serveFolders(session: Session): void {
  session.onRequest("flowsift/findConvertible", ({ folderUri }, token) =>
    findConvertible(session, folderUri, token).catch((error: unknown) => ({
      uris: [],
      notes: [session.explain(error)],
    })),
  );
  session.onRequest("flowsift/convertFile", ({ uri }) =>
    convertOne(session, uri).catch((error: unknown) => ({ ...refusal(session.explain(error)), ...NOTHING_REMOVED })),
  );
}

async function findConvertible(session: Session, folderUri: string, token: CancellationToken): Promise<Found> {
  const { documents, settings } = session;
  await settings.ready;
  const folder = requirePath(folderUri);
  const found: Found = { uris: [], notes: [] };
  const note = (path: string, error: unknown): void => {
    found.notes.push(`${relative(folder, path) || "."}: ${session.explain(error)}`);
  };
  for (const path of walkFolder(folder, undefined, note)) {
    // Cancellation is a message, which is read only between turns.
    await nextTurn();
    if (token.isCancellationRequested) break;
    const uri = uriOf(path);
    try {
      if (settings.excludes(uri)) continue;
      const file = openWorkflow(documents.textOf(uri)?.getText() ?? readText(path), settings.optionsFor(uri));
      if (file && convertFile(file, "essential").edits.length > 0) found.uris.push(uri);
    } catch (error) {
      note(path, error);
    }
  }
  return found;
}

async function convertOne(session: Session, uri: string): Promise<Converted> {
  await session.settings.ready;
  if (session.documents.textOf(uri)) {
    const outcome = await session.outcome(uri, async (snapshot) => {
      const conversion = convertFile(snapshot.file, "essential");
      const applied = await apply(session, snapshot, { ...outcomeOf(conversion), edits: conversion.edits });
      return applied.ok ? outcomeOf(conversion) : applied;
    });
    return { ...NOTHING_REMOVED, ...outcome };
  }
  const path = requirePath(uri);
  const original = readText(path);
  const conversion = convertFile(requireWorkflow(original, session.settings.optionsFor(uri)), "essential");
  if (conversion.edits.length > 0) writeText(path, conversion.text, original);
  return outcomeOf(conversion);
}

function outcomeOf({ summary, notes, fieldsRemoved, bytesRemoved }: Conversion): Converted {
  return { ok: true, summary, notes: notes.map(describeNote), fieldsRemoved, bytesRemoved };
}

function requirePath(uri: string): string {
  const path = filePathOf(uri);
  if (path === undefined) throw new FlowsiftError("io", "Only files on disk can be converted without opening them.");
  return path;
}
