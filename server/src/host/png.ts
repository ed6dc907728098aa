import extractChunks from "png-chunks-extract";
import { MAX_SIZE } from "../syntax/limits";

/** Animations are saved with `comf`, which is laid out like `tEXt`. Optimisers and editors write the other two. */
const TEXT_CHUNKS = new Set(["tEXt", "comf", "zTXt", "iTXt"]);

const FIRST_CHUNK = 8;
const END_CHUNK = 0x49454e44;
/** A chunk's length, name and checksum. */
const CHUNK_FRAME = 12;

/** The text that a PNG stores under a keyword. */
export function textInPng(bytes: Uint8Array, keyword: string): string | undefined {
  if (isCutShort(bytes)) throw new Error("it ends in the middle of a chunk");
  const heading = Buffer.from(`${keyword}\0`);
  const chunk = extractChunks(bytes).find(
    ({ name, data }) => TEXT_CHUNKS.has(name) && heading.equals(data.subarray(0, heading.length)),
  );
  return chunk && decodeText(textIn(chunk.name, chunk.data.subarray(heading.length)));
}

/** `body` is what follows the keyword. */
function textIn(chunkName: string, body: Uint8Array): Uint8Array {
  if (chunkName === "zTXt") return inflate(body.subarray(1));
  if (chunkName !== "iTXt") return body;
  // Whether and how it is compressed, then a language and a translated keyword that each end in a zero.
  const text = body.subarray(body.indexOf(0, body.indexOf(0, 2) + 1) + 1);
  return body[0] ? inflate(text) : text;
}

function inflate(bytes: Uint8Array): Uint8Array {
  // Loaded only now, as every command would otherwise wait for it.
  return process.getBuiltinModule("node:zlib").inflateSync(bytes, { maxOutputLength: MAX_SIZE });
}

/** The editor reads UTF-8 from every kind of chunk, though the standard says Latin-1 for most. */
function decodeText(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return Buffer.from(bytes).toString("latin1");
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
