import { describe, expect, it } from "vitest";
import { hoverAt } from "../../../server/src/ide/hover";
import { hintsIn } from "../../../server/src/ide/inlay-hints";
import { definitionAt, occurrencesAt } from "../../../server/src/ide/navigation";
import { outlineOf } from "../../../server/src/ide/structure";
import { canvas, COMFY, COMFY_OPTIONS, marked, pointAt, ragflow, shown } from "./marked";

const EDGE = '\n{ "id": "e",\n"source": "load",\n"sourceHandle": "rows",\n"target": "save" }\n';

const hover = (source, options = {}) => hoverAt(...marked(source, options))?.markdown;

function definition(source) {
  const [file, offset] = marked(source);
  const span = definitionAt(file, offset);
  return span && shown(file, [span])[0];
}

function occurrences(source) {
  const [file, offset] = marked(source);
  return shown(
    file,
    occurrencesAt(file, offset).map(({ span }) => span),
  );
}

describe("definition and references", () => {
  it.each(['‸"save" }', '"sa‸ve" }', '"save"‸ }'])("find a node from %s", (fragment) => {
    expect(definition(canvas(pointAt(EDGE, fragment)))).toMatch(/^\{ "id": "«save»"/);
  });

  it("find a port from a handle, and back", () => {
    expect(definition(canvas(pointAt(EDGE, '"ro‸ws"')))).toContain('{"id":"«rows»"');
    expect(occurrences(pointAt(canvas(EDGE), '{"id":"r‸ows"'))[0]).toBe('"sourceHandle": "«rows»",');
  });

  it("find the uses of a port that its node does not list", () => {
    const edges = '{ "source": "save", "sourceHandle": "d‸one" }, { "source": "save", "sourceHandle": "done" }';
    const source = canvas(edges).replace(/"handles": .*\], /, "");
    expect(definition(source)).toContain('"id": "«save»"');
    expect(occurrences(source).filter((line) => line.includes("«done»"))).toHaveLength(2);
  });

  it("find a ComfyUI link from its slots", () => {
    expect(definition(pointAt(COMFY, '"link": ‸7'))).toBe('[«7», 1, 0, 2, 0, "IMAGE"]');
    expect(occurrences(pointAt(COMFY, "[7‸, 1"))).toEqual([
      expect.stringContaining('"links": [«7»]'),
      expect.stringContaining('"link": «7»'),
      expect.stringContaining("[«7», 1"),
    ]);
  });

  it("follow a mention in a prompt, and not the prose around it", () => {
    expect(definition(ragflow('"Hi"\n{Agent:‸Ask@content}'))).toContain("«Agent:Ask»");
    expect(definition(ragflow("H‸i {Agent:Ask@content}"))).toBeUndefined();
    expect(occurrences(ragflow("{Agent:‸Ask@content}")).filter((line) => line.includes("»@content"))).toHaveLength(2);
  });

  it("work in a half-typed file", () => {
    expect(definition(canvas(pointAt(EDGE, '"lo‸ad"'), ', "data": ').slice(0, -4))).toContain("«load»");
  });

  it("list the mentions of a missing node, which has no definition", () => {
    const source = canvas('{ "source": "go‸ne", "target": "gone" }');
    expect(definition(source)).toBeUndefined();
    expect(occurrences(source)).toHaveLength(2);
  });
});

describe("hover", () => {
  it("says whether a field is Essential", () => {
    expect(hover(canvas("", ', "sel‸ected": true'))).toMatch(/not Essential[^]*was selected/);
    expect(hover(pointAt(canvas(""), '"posi‸tion"'))).toContain("**Essential**");
    expect(hover(canvas("", ', "data": { "sel‸ected": true }'))).toBeUndefined();
  });

  it("says that what is inside a frontend field goes with it", () => {
    expect(hover(canvas("", ', "measured": { "wi‸dth": 1 }'))).toContain("`width`, in `measured`: **frontend-only");
  });

  it("sums up a node, with its title as plain text", () => {
    const markdown = hover(canvas(pointAt(EDGE, '"sa‸ve"')));
    expect(markdown).toContain("Save \\*it\\*");
    expect(markdown).toContain("Fed by: `load`");
  });

  it("shows no secret", () => {
    const key = `sk-${"aB3dE5".repeat(6)}`;
    const source = canvas(pointAt(EDGE, '"lo‸ad"'), `, "data": { "label": "Use ${key}", "password": "hunter22" }`);
    expect(hover(source)).toContain("Use ••••••");
    expect(hover(source)).not.toMatch(/aB3dE5|hunter22/);
  });

  it.each(['"link": ‸7', "[‸7, 1", '0, "IMA‸GE"]'])("gives both ends of a ComfyUI link at %s", (fragment) => {
    expect(hover(pointAt(COMFY, fragment))).toMatch(/From node `1`.*`IMAGE`[^]*To node `2`.*`images`/);
  });

  it("describes a positional value", () => {
    expect(hover(pointAt(COMFY, "2‸0]"), COMFY_OPTIONS)).toMatch(/`steps`[^]*At least 1/);
  });
});

it("names positional values in the range asked for, given object_info", () => {
  const hints = (options) => {
    const [file, offset] = marked(pointAt(COMFY, '‸"small"'), options);
    const labelsFrom = (start) =>
      hintsIn(file, { start, end: COMFY.length }).map((hint) => [hint.label, hint.offset - offset]);
    return [labelsFrom(0), labelsFrom(offset + 1)];
  };
  expect(hints(COMFY_OPTIONS)).toEqual([
    [
      ["model", 0],
      ["steps", 9],
    ],
    [["steps", 9]],
  ]);
  expect(hints({})).toEqual([[], []]);
});

it("outlines nodes by title, or else by id", () => {
  expect(outlineOf(marked(canvas("‸"))[0])).toMatchObject([{ name: "load" }, { name: "Save *it*", detail: "save" }]);
});
