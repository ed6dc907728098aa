// Converting the files of a folder, most of which are not open.
import { relative } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { CancellationToken } from "vscode-languageserver";
import type { Options } from "../contract/options";
import { openWorkflow, requireWorkflow, resemblesWorkflow } from "../dialects/open";
import { glimpse, readText, writeText } from "../host/files";
import { walkFolder } from "../host/walk";
import { type Conversion, convertFile, describeNote, forecastConversion } from "../operations/convert";
import { codeOf, FlowsiftError } from "../syntax/error";
import { type Convertible, refusal, type Requests } from "./protocol";
import type { Session } from "./session";
import { filePathOf, uriOf } from "./uris";
import { apply } from "./workspace-edits";

type Converted = Requests["flowsift/convertFile"][1];

const NOTHING_REMOVED = { fieldsRemoved: 0, bytesRemoved: 0 };

export function serveFolders(session: Session): void {
  session.onRequest("flowsift/findConvertible", ({ folderUri }, token) =>
    findConvertible(session, folderUri, token).catch((error: unknown) => ({
      ...nothingFound(),
      notes: [session.explain(error)],
    })),
  );
  session.onRequest("flowsift/convertFile", ({ uri }) =>
    convertOne(session, uri).catch((error: unknown) => ({ ...refusal(session.explain(error)), ...NOTHING_REMOVED })),
  );
}

async function findConvertible(session: Session, folderUri: string, token: CancellationToken): Promise<Convertible> {
  const { documents, settings } = session;
  await settings.ready;
  const folder = requirePath(folderUri);
  const found = nothingFound();
  const about = (path: string, message: string): string => `${relative(folder, path) || "."}: ${message}`;
  const skip = (path: string, error: unknown): void => void found.notes.push(about(path, session.explain(error)));
  for (const path of walkFolder(folder, undefined, skip)) {
    // Cancellation is a message, which is read only between turns.
    await nextTurn();
    if (token.isCancellationRequested) break;
    const uri = uriOf(path);
    try {
      if (settings.excludes(uri)) continue;
      const buffer = documents.textOf(uri)?.getText();
      const file = openWorkflow(buffer ?? readText(path), settings.optionsFor(uri));
      if (!file) continue;
      const { changesText, notes } = forecastConversion(file);
      if (changesText) found.uris.push(uri);
      else if (buffer !== undefined && isFullOnDisk(path, file.options)) found.unsavedUris.push(uri);
      else found.leftNotes.push(...notes.map(describeNote).map((note) => about(path, note)));
    } catch (error) {
      if (!isOtherJson(path, error)) skip(path, error);
    }
  }
  return found;
}

function nothingFound(): Convertible {
  return { uris: [], unsavedUris: [], notes: [], leftNotes: [] };
}

function isFullOnDisk(path: string, options: Options): boolean {
  try {
    return forecastConversion(requireWorkflow(readText(path), options)).changesText;
  } catch {
    // Conversion has no answer for what is stored, and the editor's text is the one that counts.
    return false;
  }
}

/** Whether a file that could not be examined is plainly no workflow, so that the failure is no concern of ours. */
function isOtherJson(path: string, error: unknown): boolean {
  const code = codeOf(error);
  try {
    if (code === "configuration") return !openWorkflow(readText(path), { fileName: path });
    return (code === "not-utf8" || code === "too-large") && !resemblesWorkflow(glimpse(path), path);
  } catch {
    return false;
  }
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
