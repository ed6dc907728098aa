import { decode } from "png-chunk-text";
import extractChunks from "png-chunks-extract";
import { FlowsiftError, messageOf } from "../json/error";

/** In the order in which ComfyUI itself prefers them. */
const KEYWORDS = ["workflow", "prompt"];

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47];
const FIRST_CHUNK = 8;
const END_CHUNK = 0x49454e44;
/** A chunk's length, name and checksum. */
const CHUNK_FRAME = 12;

/** The JSON text that ComfyUI stored in a PNG: its workflow, or failing that its prompt. */
export function readEmbeddedWorkflow(bytes: Uint8Array): string {
  const texts = readTexts(bytes);
  for (const keyword of KEYWORDS) {
    const found = texts.find((each) => each.keyword === keyword);
    if (found) return found.text;
  }
  throw new FlowsiftError("not-recognised", "The image holds no ComfyUI workflow or prompt.");
}

function readTexts(bytes: Uint8Array): { keyword: string; text: string }[] {
  try {
    if (SIGNATURE.some((byte, index) => bytes[index] !== byte)) throw new Error("it does not begin as a PNG does");
    if (isCutShort(bytes)) throw new Error("it ends in the middle of a chunk");
    return extractChunks(bytes).flatMap(({ name, data }) => (name === "tEXt" ? decode(data) : []));
  } catch (cause) {
    throw new FlowsiftError("io", `The PNG image is damaged: ${messageOf(cause)}.`, { cause });
  }
}

/** The library allocates and fills whatever length a chunk claims, which in a damaged file can be 4 GB. */
function isCutShort(bytes: Uint8Array): boolean {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  for (let at = FIRST_CHUNK; at + CHUNK_FRAME <= bytes.length; at += CHUNK_FRAME + view.getUint32(at)) {
    if (view.getUint32(at + 4) === END_CHUNK) return view.getUint32(at) !== 0;
  }
  return true;
}
