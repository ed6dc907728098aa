import { crc32 } from "node:zlib";
import { describe, expect, it } from "vitest";
import { readEmbeddedWorkflow } from "../../../server/src/host/png";

function chunk(name, text = "") {
  const bytes = Buffer.from(`????${name}${text}????`, "latin1");
  bytes.writeUInt32BE(text.length);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

function png(...texts) {
  const signature = Buffer.from("\x89PNG\r\n\x1a\n", "latin1");
  return Buffer.concat([
    signature,
    chunk("IHDR", "header"),
    ...texts.map((text) => chunk("tEXt", text)),
    chunk("IEND"),
  ]);
}

describe("readEmbeddedWorkflow", () => {
  it("prefers the workflow to the prompt", () => {
    expect(readEmbeddedWorkflow(png("prompt\0{}", "workflow\0[]"))).toBe("[]");
    expect(readEmbeddedWorkflow(png("Software\0x", "prompt\0{}"))).toBe("{}");
  });

  it("does not recognise an image with neither", () => {
    expect(() => readEmbeddedWorkflow(png())).toThrow(expect.objectContaining({ code: "not-recognised" }));
  });

  it.each([
    ["not an image", Buffer.from("{}")],
    ["cut short", png("workflow\0{}").subarray(0, -15)],
    ["with a wrong checksum", png("workflow\0{}").fill(65, 36, 37)],
    ["with an absurd length", png("workflow\0{}").fill(255, 26, 30)],
  ])("reports a file that is %s", (_, bytes) => {
    expect(() => readEmbeddedWorkflow(bytes)).toThrow(/PNG image is damaged/);
  });
});
