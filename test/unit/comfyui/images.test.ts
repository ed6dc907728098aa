import { crc32, deflateSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { readEmbeddedWorkflow } from "../../../server/src/host/images";

function chunk(name, text = "") {
  const bytes = Buffer.from(`????${name}${text}????`, "latin1");
  bytes.writeUInt32BE(text.length);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

function pngWith(...chunks) {
  const signature = Buffer.from("\x89PNG\r\n\x1a\n", "latin1");
  return Buffer.concat([signature, chunk("IHDR", "header"), ...chunks, chunk("IEND")]);
}

const png = (...texts) => pngWith(...texts.map((text) => chunk("tEXt", text)));

/** A WebP file with only an EXIF chunk, whose texts are in the tags from Model downwards, as ComfyUI writes them. */
function webp(...texts) {
  const values = texts.map((text) => Buffer.from(`${text}\0`));
  const tiff = Buffer.alloc(14 + 12 * texts.length);
  tiff.write("II*\0\x08", "latin1");
  tiff.writeUInt16LE(texts.length, 8);
  let offset = tiff.length;
  values.forEach(({ length }, index) => {
    [(2 << 16) + 0x110 - index, length, offset].forEach((word, at) =>
      tiff.writeUInt32LE(word, 10 + 12 * index + 4 * at),
    );
    offset += length;
  });
  const file = Buffer.concat([Buffer.from("RIFF????WEBPEXIF????"), tiff, ...values]);
  file.writeUInt32LE(file.length - 8, 4);
  file.writeUInt32LE(file.length - 20, 16);
  return file;
}

describe("readEmbeddedWorkflow", () => {
  it("prefers the workflow to the prompt", () => {
    expect(readEmbeddedWorkflow(png("prompt\0{}", "workflow\0[]"))).toBe("[]");
    expect(readEmbeddedWorkflow(png("Software\0x\0y", "prompt\0{}"))).toBe("{}");
  });

  const text = '["café"]';
  const [plain, packed] = [Buffer.from(text), deflateSync(text)].map((bytes) => bytes.toString("latin1"));
  it.each([
    ["tEXt", text],
    ["tEXt", plain],
    ["comf", plain],
    ["zTXt", `\0${packed}`],
    ["iTXt", `\0\0\0\0${plain}`],
    ["iTXt", `\x01\0en\0flow\0${packed}`],
  ])("reads a chunk of kind %s (%#)", (name, body) => {
    expect(readEmbeddedWorkflow(pngWith(chunk(name, `workflow\0${body}`)))).toBe(text);
  });

  it("reads a WebP image", () => {
    expect(readEmbeddedWorkflow(webp("prompt:{}", `Workflow:${text}`))).toBe(text);
    expect(readEmbeddedWorkflow(webp("prompt:{}"))).toBe("{}");
    expect(() => readEmbeddedWorkflow(webp("A camera"))).toThrow(/holds no ComfyUI workflow/);
    expect(() => readEmbeddedWorkflow(webp("prompt:{}").subarray(0, -4))).toThrow(/WebP image is damaged/);
  });

  it("says what to do with another kind of image", () => {
    expect(() => readEmbeddedWorkflow(Buffer.from("GIF89a"))).toThrow(/not a PNG or WebP.*export the workflow/);
  });

  it("does not recognise an image with neither", () => {
    expect(() => readEmbeddedWorkflow(png())).toThrow(expect.objectContaining({ code: "not-recognised" }));
  });

  it.each([
    ["badly compressed", pngWith(chunk("zTXt", "workflow\0\0{}"))],
    ["cut short", png("workflow\0{}").subarray(0, -15)],
    ["with a wrong checksum", png("workflow\0{}").fill(65, 36, 37)],
    ["with an absurd length", png("workflow\0{}").fill(255, 26, 30)],
  ])("reports a file that is %s", (_, bytes) => {
    expect(() => readEmbeddedWorkflow(bytes)).toThrow(/PNG image is damaged/);
  });
});
