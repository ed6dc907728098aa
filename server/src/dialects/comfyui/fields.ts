import { type Field, type FieldContext, fieldsOf, layoutOf, FieldTable } from "../../contract/fields";
import { asObject, asString, isEmpty, isObject } from "../../syntax/value";
import { getsSearchName, SEARCH_NAME } from "./node-types";

const VIEW_STATE = new Set(["ds", "frontendVersion"]);
const WHEN_EMPTY = { when: ({ value }: FieldContext) => isEmpty(value), condition: "it is empty" };
const SAME_WHEN_ABSENT = "The editor loads the same without it.";
const FROM_CLASS = "The editor takes it from the node's class.";
const REQUIRED = "The schema requires it, though it has no effect on the run.";
const AUTHORED = "The look that the author gave the node. Some extensions also route by it.";

const BENDS = "The bends that the author put in links.";
const LAST_BEND = "Which bend a link passes through last.";
const BOUNDS = "Its place and size on the canvas.";
const GROUP_LOOK = "The look that the author gave the group.";
const PINNED = "Whether the author fixed it in place.";

const SLOT_COSMETICS = {
  slot_index: "It repeats the slot's place in its list.",
  localized_name: "The editor translates the name again on load.",
  shape: FROM_CLASS,
  dir: FROM_CLASS,
  pos: "The editor places the slot again when it draws the node.",
  color_on: "The editor colours a slot by its type.",
  color_off: "The editor colours a slot by its type.",
};

function isDefaultSearchName({ file, path, value }: FieldContext): boolean {
  const type = asString(asObject(file.document.valueAt(path.slice(0, -2))).type);
  return type !== undefined && value === type && getsSearchName(type);
}

function boundaryFields(list: "inputs" | "outputs"): Field[] {
  return [
    { at: `${list}[].pos`, kind: "redundant", why: "The editor places the slot again when it opens the subgraph." },
    { at: `${list}[].linkIds`, kind: "essential", why: "The links that meet this slot inside the subgraph." },
    { at: list, kind: "essential", why: `A subgraph's ${list}. Links name them by position.` },
  ];
}

const LAYOUT: Field[] = [
  ...fieldsOf(
    "",
    "essential",
    {
      last_node_id: "The highest node id handed out so far.",
      last_link_id: "The highest link id handed out so far. New links count on from it.",
      "state.*": "The highest id of its kind handed out so far.",
    },
    { layout: "counter" },
  ),
  ...layoutOf("", {
    reroutes: BENDS,
    "links[].parentId": LAST_BEND,
    "inputNode.bounding": BOUNDS,
    "outputNode.bounding": BOUNDS,
  }),
  ...layoutOf("extra", {
    reroutes: BENDS,
    linkExtensions: LAST_BEND,
    workflowRendererVersion: "It says in which scale the positions are written.",
  }),
  ...layoutOf("groups[]", {
    id: "The group's number.",
    bounding: BOUNDS,
    color: GROUP_LOOK,
    font_size: GROUP_LOOK,
    "flags.pinned": PINNED,
  }),
  ...layoutOf("nodes[]", {
    pos: "Where the author placed the node.",
    order: REQUIRED,
    color: AUTHORED,
    bgcolor: AUTHORED,
    shape: "The outline that the author gave the node.",
    "flags.collapsed": "Whether the author collapsed the node.",
    "flags.pinned": PINNED,
  }),
];

export const fields = new FieldTable([
  { at: "extra.ds", kind: "frontend", why: "It records the pan and zoom of the view." },
  { at: "extra.frontendVersion", kind: "redundant", why: "The editor writes its own version on every save." },
  {
    at: "extra",
    kind: "redundant",
    why: SAME_WHEN_ABSENT,
    when: ({ value }) => isObject(value) && Object.keys(value).every((key) => VIEW_STATE.has(key)),
    condition: "it holds nothing Essential",
  },
  {
    at: "revision",
    kind: "redundant",
    why: "The editor's count of revisions, which nothing reads.",
    when: ({ path }) => path.length === 1,
    condition: "it is not a subgraph's, where the schema requires it",
  },
  ...fieldsOf("", "redundant", { config: SAME_WHEN_ABSENT, groups: SAME_WHEN_ABSENT }, WHEN_EMPTY),
  ...fieldsOf("nodes[]", "redundant", { inputs: SAME_WHEN_ABSENT, outputs: SAME_WHEN_ABSENT }, WHEN_EMPTY),
  ...fieldsOf("nodes[].inputs[]", "redundant", SLOT_COSMETICS),
  ...fieldsOf("nodes[].outputs[]", "redundant", SLOT_COSMETICS),
  {
    at: `nodes[].properties.${SEARCH_NAME}`,
    kind: "redundant",
    why: "The editor sets it to the node's type on load.",
    when: isDefaultSearchName,
    condition: "it equals the type, and the node is not a save node",
  },
  ...boundaryFields("inputs"),
  ...boundaryFields("outputs"),
  ...LAYOUT,

  ...fieldsOf("", "essential", {
    version: "It selects how links are read: with any other value they are all lost.",
    state: "The highest ids handed out so far. New nodes and links count on from them.",
    id: "The workflow's or the subgraph's identity. A subgraph's instances have it as their type.",
    nodes: "The nodes. Their order decides which one a `%Name.widget%` token reads.",
    links: "The connections. Each is also recorded on the two slots that it joins.",
    groups: "The frames that the author drew. Some extensions mute or route by them.",
    config: "Options that the author set for this graph.",
    definitions: "The subgraphs that nodes can be instances of.",
    floatingLinks: "Links that the author left attached at one end.",
    models: "Where to download the models that the workflow needs.",
    extra: "Data of the editor and of extensions.",
  }),
  ...fieldsOf("extra", "essential", {
    groupNodes: "The definitions of legacy group nodes.",
  }),
  ...fieldsOf("nodes[]", "essential", {
    id: "The number by which links refer to this node.",
    type: "The node's class, or the id of a subgraph.",
    mode: "0 runs the node, 2 mutes it and 4 bypasses it.",
    title: "The name that the author gave the node. `%Name.widget%` tokens can refer to it.",
    flags: REQUIRED,
    inputs: "The input slots, matched to the node's class by name.",
    outputs: "The output slots, matched to the node's class by position.",
    properties: "Data of the editor and of the node's author.",
    widgets_values: "The widgets' values. Every position counts, even that of a linked widget.",
    widgets_values_named: "The same values by name, which the editor can be set to load instead.",
  }),
  {
    at: "nodes[].size",
    kind: "essential",
    layout: true,
    why: "The size that the author gave the node.",
    // Older editors write it as `{"0": width, "1": height}`.
    normalise: (size) => (isObject(size) && Object.keys(size).join() === "0,1" ? [size[0]!, size[1]!] : size),
  },
  ...fieldsOf("nodes[].inputs[]", "essential", {
    link: "The link that feeds this input. The prompt is built from it.",
    widget: "The widget whose value a link to this input replaces.",
  }),
  { at: "nodes[].outputs[].links", kind: "essential", why: "The links that leave this output." },
  ...fieldsOf("nodes[].properties", "essential", {
    [SEARCH_NAME]: "The name by which `%Name.widget%` tokens find this node.",
    proxyWidgets: "The widgets that a subgraph instance shows, in the order of its values.",
  }),
]);
