import { Window } from "happy-dom";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { pageHtml } from "../../../client/src/preview/page";
import { TextMap } from "../../../client/src/preview/text-map";
import { startPreview } from "../../../client/src/preview/webview/app";
import { pictureOf } from "../../../server/src/views/drawing/picture";
import { chain, edge, flowWith, HOSTILE, node, open } from "./flows";

const FLOW = {
  nodes: [node("a", 0, 0), node("b", 400, 0), node("c", 800, 0), node("d", 400, 300)],
  edges: [edge("a", "b"), edge("b", "c"), edge("a", "d")],
};

describe("the page", () => {
  let window, sent, receive, state;
  const one = (selector) => window.document.querySelector(selector);
  const titles = (selector) => [...window.document.querySelectorAll(`${selector} .title`)].map((e) => e.textContent);
  const press = (key, more) => one("#view").dispatchEvent(new window.KeyboardEvent("keydown", { key, ...more }));
  const show = (flow, isFresh = true) => receive({ type: "picture", picture: { ...pictureOf(open(flow)), isFresh } });
  const turnTo = (uri, isNew) => receive({ type: "subject", subject: { uri, isLocked: false }, isNew });
  const level = () => one(".flow").classList[1];
  /** The middle of a node, on the screen. */
  const middleOf = (index) => {
    const numbers = (text) => text.match(/-?[\d.]+(e-\d+)?/g).map(Number);
    const [x, y, scale] = numbers(one("#sheet").style.transform);
    const card = one(`.node[data-node="${index}"]`);
    const [left, top] = numbers(card.getAttribute("transform"));
    const half = (side) => card.querySelector(".outline").getAttribute(side) / 2;
    return [Math.round(x + (left + half("width")) * scale), Math.round(y + (top + half("height")) * scale)];
  };

  function load(flow) {
    window = new Window({ settings: { device: { prefersReducedMotion: "reduce" } } });
    window.document.body.innerHTML = pageHtml("preview.js").replace(/<script.*/, "");
    for (const name of ["window", "document", "DOMParser", "Element"]) vi.stubGlobal(name, window[name]);
    Object.defineProperties(one("#view"), { clientWidth: { value: 600 }, clientHeight: { value: 700 } });
    sent = [];
    receive = startPreview({
      postMessage: (message) => sent.push(message),
      getState: () => state,
      setState: (saved) => (state = saved),
    });
    expect(sent.splice(0)).toEqual([{ type: "ready", room: { width: 600, height: 700 } }]);
    turnTo("file:///flow.json", false);
    show(flow);
  }

  beforeEach(() => {
    state = undefined;
    load(FLOW);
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
    receive({ type: "notice", text: "Broken", keepsPicture: true });
    expect([one("#notice").textContent, titles(".node")]).toEqual(["Broken", ["a", "b", "c", "d"]]);
    show({ nodes: [node("z", 0, 0)], edges: [] }, false);
    expect([one("#notice").textContent, titles(".node"), one("#sheet").style.transform]).toEqual(["", ["z"], chosen]);
  });

  it("drops the picture when it leads nowhere any more", () => {
    receive({ type: "notice", text: "Deleted", keepsPicture: false });
    for (const key of ["Home", "w", "f", "+", "1", "d", "Enter"]) press(key);
    expect([one("#notice").textContent, one(".flow"), one("#summary").textContent, sent]).toEqual([
      "Deleted",
      null,
      "",
      [],
    ]);
  });

  it("opens with details that fit, and otherwise with titles alone", () => {
    expect(level()).toBe("details");
    turnTo("file:///long.json", true);
    show(chain(9));
    expect(level()).toBe("overview");
  });

  it("zooms on the selection, from titles to details and back", () => {
    load(chain(9));
    for (const key of ["Home", "PageDown", "PageDown", "PageDown", "PageDown", "+", "+"]) press(key);
    expect([level(), titles(".current")]).toEqual(["details", ["Step 4"]]);
    const before = middleOf(4);
    for (const key of ["+", "ArrowRight", "+", "ArrowLeft", "1"]) press(key);
    expect([before[0], middleOf(4)]).toEqual([300, [300, 350]]);
    press("ArrowUp", { shiftKey: true });
    press("+");
    expect(middleOf(4)).toEqual([300, 430]);
    for (const key of ["-", "-", "-"]) press(key);
    expect([level(), titles(".current")]).toEqual(["overview", ["Step 4"]]);
  });

  it("steps through a node's wires, and along one", () => {
    const captions = ["Home", "ArrowRight", "w", "w", "w"].map(
      (key) => (press(key), one("#caption").textContent.trim()),
    );
    expect(captions).toEqual(["", "", "b → c", "a → b", "b → c"]);
    press("W", { shiftKey: true });
    press("Enter");
    expect(sent).toEqual([{ type: "reveal", item: { kind: "edge", index: 0 }, keepFocus: false }]);
    press("ArrowLeft");
    expect(titles(".current")).toEqual(["a"]);
  });

  it("steps through the findings, including those of no node, and writes them out", () => {
    const picture = pictureOf(open({ ...FLOW, edges: [edge("a", HOSTILE[0])] }));
    picture.messages.push({ severity: "warning", text: "About the file.", reveal: { start: 0, end: 1 } });
    receive({ type: "picture", picture });
    press("f");
    expect(one("#caption").textContent).toMatch(/^a → .*finding 1 of 2.*error .*<script>/);
    expect([one(".edge.current") !== null, one("#caption script")]).toEqual([true, null]);
    press("f");
    press("Enter");
    expect(one("#caption").textContent).toBe("The file (finding 2 of 2)warning About the file.");
    one("#errors").click();
    expect(sent.map(({ item }) => item)).toEqual([1, 0].map((index) => ({ kind: "message", index })));
  });

  it("holds the nodes still on the screen when one appears before them", () => {
    const before = middleOf(1);
    show({ ...FLOW, edges: [...FLOW.edges, edge("gone", "a")] }, false);
    expect([titles(".missing"), middleOf(1)]).toEqual([["gone"], before]);
  });

  it("comes back as it was left, but frames another file afresh", () => {
    const framed = one("#sheet").style.transform;
    for (const key of ["Home", "+"]) press(key);
    const chosen = one("#sheet").style.transform;
    load(FLOW);
    expect([one("#sheet").style.transform, chosen === framed]).toEqual([chosen, false]);
    turnTo("file:///other.json", true);
    show(FLOW);
    expect([one("#sheet").style.transform, state]).toEqual([framed, { uri: "file:///other.json", isLocked: false }]);
  });

  it("makes no element out of a title", () => {
    show(flowWith(HOSTILE[0]));
    expect(titles("#sheet").join()).toContain("<script>alert(1)");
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

it("selects nothing for a node whose text has been replaced", () => {
  const before = JSON.stringify(FLOW);
  const map = new TextMap(pictureOf(open(before)));
  map.record([{ rangeOffset: 5, rangeLength: before.indexOf('"c"') - 10, text: "other text ".repeat(20) }]);
  expect([1, 2].map((index) => map.spanOf({ kind: "node", index }) !== undefined)).toEqual([false, true]);
});
