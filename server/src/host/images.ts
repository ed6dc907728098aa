// The workflows that ComfyUI saves inside its pictures.
import type * as ExifReader from "exifreader";
import { FlowsiftError, messageOf } from "../syntax/error";
import { textInPng } from "./png";

export const IMAGE_ENDINGS = [".png", ".webp"];

/** In the order in which ComfyUI itself prefers them. */
const KEYWORDS = ["workflow", "prompt"];
const KINDS = [
  { name: "PNG", start: /^\x89PNG/, textIn: textInPng },
  { name: "WebP", start: /^RIFF....WEBP/s, textIn: textInWebp },
];

/** Also the kinds that are not read, so that they get a clear answer. */
export function isImage(path: string): boolean {
  return /\.(?:png|webp|jpe?g|avif)$/i.test(path);
}

/** The JSON text that ComfyUI stored in an image: its workflow, or failing that its prompt. */
export function readEmbeddedWorkflow(bytes: Uint8Array): string {
  const kind = KINDS.find(({ start }) => start.test(String.fromCharCode(...bytes.subarray(0, 12))));
  if (!kind) {
    const advice = "Open it in ComfyUI and export the workflow as JSON.";
    throw new FlowsiftError("not-recognised", `This is not a PNG or WebP image, and no other kind is read. ${advice}`);
  }
  try {
    for (const keyword of KEYWORDS) {
      const text = kind.textIn(bytes, keyword);
      if (text !== undefined) return text;
    }
  } catch (cause) {
    throw new FlowsiftError("io", `The ${kind.name} image is damaged: ${messageOf(cause)}.`, { cause });
  }
  throw new FlowsiftError("not-recognised", "The image holds no ComfyUI workflow or prompt.");
}

/** ComfyUI takes any EXIF tag whose text begins with the keyword and a colon, and node packs use several. */
function textInWebp(bytes: Uint8Array, keyword: string): string | undefined {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  // The metadata comes last, so a file that is cut short would otherwise seem to have none.
  if (file.readUInt32LE(4) + 8 > file.length) throw new Error("it ends before its stated length");
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- loaded only now, as every command would wait for it
  const { load } = require("exifreader") as typeof ExifReader;
  const { exif = {} } = load(file, { expanded: true, includeTags: { exif: true } });
  const texts = Object.values(exif as Record<string, { value?: unknown }>).flatMap(({ value }) => value);
  const found = texts.find(
    (text) => typeof text === "string" && text.slice(0, keyword.length + 1).toLowerCase() === `${keyword}:`,
  );
  return (found as string | undefined)?.slice(keyword.length + 1);
}
