import { describe, expect, it } from "vitest";
import { openWorkflow } from "../../../server/src/dialects/open";
import { codeBlock, codeSpan, escapeMarkdown } from "../../../server/src/text/markdown";
import { diffTexts, formatDiff } from "../../../server/src/compare";
import { afterEdit, diffOf, edge, everyFormat, flow, linesOf, node } from "./flows";

const keyEnding = (end) => `sk-${"Ab3d".repeat(6)}${end}`;
const holding = (data) => ({ nodes: [node("a", 0, data)], edges: [] });

function expectHidden(diff, ...secrets) {
  expect(diff.different).toBe(true);
  for (const output of everyFormat(diff)) {
    expect(output).toContain("••••••");
    for (const secret of secrets) expect(output).not.toContain(secret);
  }
}

describe("secrets", () => {
  it("are masked, and still shown as changed", () => {
    const diff = diffOf(holding({ password: "abc" }), holding({ password: "xyz" }));
    expectHidden(diff, "abc", "xyz");
    expect(linesOf(diff)[1]).toBe('    password: "••••••" → "••••••" (changed)');
  });

  it("are masked in added nodes and inside added values", () => {
    const data = { auth: { password: "p4ss" }, [keyEnding("k")]: 1, note: `use ${keyEnding("n")}` };
    expectHidden(
      afterEdit(({ nodes }) => nodes.push(node(keyEnding("i"), 9, data))),
      "p4ss",
      "Ab3d",
    );
  });

  it("are masked in changed lines and in the lines around them", () => {
    const code = (end) => holding({ code: `a = "${keyEnding("0")}"\nb = "${keyEnding(end)}"` });
    const diff = diffOf(code("1"), code("2"));
    expectHidden(diff, "Ab3d");
    expect(diff.nodes[0].values[0].lines.slice(1)).toEqual([' a = "••••••"', '-b = "••••••"', '+b = "••••••"']);
  });

  it("are masked on every line that they span", () => {
    const body = (last) => [..."ABCDEFGH", last].map((letter) => `${letter}q7`.repeat(20)).join("\n");
    const key = (last) => holding({ text: `-----BEGIN PRIVATE KEY-----\n${body(last)}\n-----END PRIVATE KEY-----` });
    expectHidden(diffOf(key("Y"), key("Z")), "q7");
  });

  it("are masked where a copy turns up, even in the other file", () => {
    const diff = diffOf(holding({ password: "correct horse" }), holding({ url: "db://me:correct horse@host" }));
    expectHidden(diff, "correct horse");
  });

  it("are masked in a file that does not parse", () => {
    const texts = ["abc", "xyz"].map((password) => JSON.stringify(holding({ password }), null, 2).slice(0, -1));
    const files = texts.map((text) => openWorkflow(text));
    expectHidden(diffTexts(texts[0], texts[1], files), "abc", "xyz");
  });
});

describe("users' text", () => {
  const nasty = "<img src=x> `a` **b** [c](d)\n```\n# forged\r\u001b[2J\u009b\u202e\u2028";
  const diff = afterEdit(({ nodes, edges }) => {
    nodes.push(node(nasty, 9, { label: `${nasty}!`, [nasty]: [nasty], text: `${nasty}?` }, nasty));
    edges.push(edge("ask", nasty, { targetHandle: nasty }));
  });

  it("brings no control character into any format", () => {
    for (const output of everyFormat(diff)) expect(output.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e\u2028]/u);
  });

  it("starts no line of its own in the terminal", () => {
    const unindented = linesOf(diff).filter((line) => !line.startsWith("    "));
    expect(unindented.map((line) => line.slice(0, 6))).toEqual(["+ wire", "+ node"]);
  });

  it("survives JSON", () => {
    expect(JSON.parse(formatDiff(diff, "json"))).toEqual(diff);
  });

  it("is always code in Markdown", () => {
    const prose = formatDiff(diff, "markdown")
      .replace(/^ {4}(`{4})diff\n(?: {4}.*\n)*? {4}\1$/gm, "")
      .replace(/(`{4}) ?.*?[^`]\1(?!`)/g, "");
    expect(prose).not.toMatch(/img|forged|``/);
  });
});

it("colours text only when asked", () => {
  const diff = afterEdit(({ edges }) => edges.pop());
  expect(formatDiff(diff, "text", { colour: true })).toBe("\u001b[31m- wire ask → write\u001b[39m\n");
  expect(formatDiff(diff, "text")).toBe("- wire ask → write\n");
});

it("writes Markdown as a list", () => {
  const after = JSON.stringify(flow()).replace("two", "2").replace("200", "201");
  expect(formatDiff(diffOf(flow(), after), "markdown").split("\n")).toEqual([
    '- **Changed** node `ask` `"Ask"` (`llm`)',
    "  - `prompt`:",
    ...["```diff", " one", "-two", "+2", " three", "```"].map((line) => `    ${line}`),
    "",
    "1 node moved: `write`.",
    "",
  ]);
});

describe("Markdown escaping", () => {
  it.each([
    ["a *b* <i> [c](d)", String.raw`a \*b\* \<i\> \[c\](d)`],
    ["- item\n# head", String.raw`\- item\\u000a\# head`],
    ["1. see http://www.x", String.raw`1\. see http\://www\.x`],
  ])("escapes %j", (text, escaped) => expect(escapeMarkdown(text)).toBe(escaped));

  it("fences code with more backticks than it holds", () => {
    expect(codeSpan("`a``")).toBe("``` `a`` ```");
    expect(codeBlock("```\n\ta\u0007", "js")).toBe("````js\n```\n\ta\\u0007\n````");
  });
});
