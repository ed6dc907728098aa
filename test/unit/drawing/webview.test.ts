import { Window } from "happy-dom";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { pageHtml } from "../../../client/src/preview/page";
import { TextMap } from "../../../client/src/preview/text-map";
import { startPreview } from "../../../client/src/preview/webview/app";
import { pictureOf } from "../../../server/src/views/drawing/picture";
import { edge, flowWith, HOSTILE, node, open } from "./flows";

const FLOW = {
  nodes: [node("a", 0, 0), node("b", 400, 0), node("c", 800, 0), node("d", 400, 300)],
  edges: [edge("a", "b"), edge("b", "c"), edge("a", "d")],
};

describe("the page", () => {
  let window, sent, receive;
  const one = (selector) => window.document.querySelector(selector);
  const titles = (selector) => [...window.document.querySelectorAll(`${selector} .title`)].map((e) => e.textContent);
  const press = (key, more) => one("#view").dispatchEvent(new window.KeyboardEvent("keydown", { key, ...more }));
  const show = (flow) => receive({ type: "picture", picture: pictureOf(open(flow)) });

  beforeEach(() => {
    window = new Window();
    window.document.body.innerHTML = pageHtml("preview.js").replace(/<script.*/, "");
    for (const name of ["window", "document", "DOMParser", "Element"]) vi.stubGlobal(name, window[name]);
    sent = [];
    receive = startPreview((message) => sent.push(message));
    show(FLOW);
  });
  afterEach(() => vi.unstubAllGlobals());

  it("highlights the cursor's node and what is downstream", () => {
    receive({ type: "cursor", cursor: { kind: "node", index: 1 } });
    expect([titles(".current"), titles(".downstream")]).toEqual([["b"], ["c"]]);
    receive({ type: "cursor", cursor: { kind: "edge", index: 0 } });
    expect([titles(".current"), titles(".downstream")]).toEqual([[], ["b", "c"]]);
    receive({ type: "cursor" });
    expect(one(".current, .downstream, .tracing")).toBeNull();
  });

  it("asks for the text of a node that is clicked", () => {
    one('[data-node="2"] .title').dispatchEvent(new window.MouseEvent("click", { bubbles: true }));
    expect(sent).toEqual([{ type: "reveal", item: { kind: "node", index: 2 }, keepFocus: false }]);
  });

  it("moves between nodes and reveals them by keyboard", () => {
    for (const key of ["Home", "ArrowRight", "ArrowDown", " "]) press(key);
    expect(titles(".current")).toEqual(["d"]);
    expect(sent).toEqual([{ type: "reveal", item: { kind: "node", index: 3 }, keepFocus: true }]);
  });

  it("keeps the picture during a notice, and pan and zoom throughout", () => {
    const framed = one("#sheet").style.transform;
    press("+");
    press("ArrowLeft", { shiftKey: true });
    const chosen = one("#sheet").style.transform;
    expect(chosen).not.toBe(framed);
    receive({ type: "notice", text: "Broken" });
    expect([one("#notice").textContent, titles(".node")]).toEqual(["Broken", ["a", "b", "c", "d"]]);
    show({ nodes: [node("z", 0, 0)], edges: [] });
    expect([one("#notice").textContent, titles(".node"), one("#sheet").style.transform]).toEqual(["", ["z"], chosen]);
  });

  it("makes no element out of a title", () => {
    show(flowWith(HOSTILE[0]));
    expect(titles(".container")[0]).toContain("<script>alert(1)");
    expect(one("#sheet script, #sheet img")).toBeNull();
  });
});

it("allows only its own script and styles, by a fresh nonce", () => {
  const html = pageHtml("preview.js");
  expect(html).toContain("default-src 'none'");
  expect(html).not.toMatch(/unsafe-|https?:| style=/);
  expect(html).not.toBe(pageHtml("preview.js"));
});

it("finds nodes in a text that has been edited since the picture was drawn", () => {
  const before = JSON.stringify(FLOW);
  const map = new TextMap(pictureOf(open(before)));
  const inserted = "{ broken ".repeat(30);
  map.record([
    { rangeOffset: 30, rangeLength: 5, text: inserted },
    { rangeOffset: 0, rangeLength: 1, text: "" },
  ]);
  const after = before.slice(1, 30) + inserted + before.slice(35);
  const { start, end } = map.spanOf({ kind: "node", index: 2 });
  expect(after.slice(start, end)).toBe('"c"');
  expect(map.itemAt(start)).toEqual({ kind: "node", index: 2 });
  expect(map.itemAt(after.lastIndexOf("broken"))).toEqual({ kind: "node", index: 0 });
  expect(map.itemAt(after.indexOf("b-c"))).toEqual({ kind: "edge", index: 1 });
  expect(map.itemAt(0)).toBeUndefined();
});
