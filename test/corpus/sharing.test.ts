// Scrubbing real files, and listing what they need.
import { describe, expect, test } from "vitest";
import { check, requires, scrub } from "../../server/src";
import { requireWorkflow } from "../../server/src/dialects/open";
import { corpusWorkflows, hasCorpus, readCorpus } from "../support/corpus";
import { errorsOf } from "../support/harness";

const sound = corpusWorkflows().filter((name) => requireWorkflow(readCorpus(name)).document.errors.length === 0);

const QWEN = [
  "model qwen_2.5_vl_7b_fp8_scaled.safetensors models/text_encoders",
  "model qwen_image_edit_2509_fp8_e4m3fn.safetensors models/diffusion_models",
  "model qwen_image_vae.safetensors models/vae",
  "model Qwen-Image-Edit-2509-Lightning-4steps-V1.0-bf16.safetensors models/loras",
];

/** Each list was compared with the loaders, credential inputs and variables in its file. */
const NEEDS = {
  "comfyui/subgraphs/template_qwen_image_edit.workflow.json": [
    "application ComfyUI 0.3.65",
    ...QWEN,
    "file 02_qwen_Image_edit_subgraphed_input_image.png input",
  ],
  "comfyui/subgraphs/qwen_image_edit_2509.prompt.json": [
    ...QWEN,
    "file image_qwen_image_edit_2509_input_image.png input",
  ],
  "comfyui/pairs/embedding_example.workflow.json": [
    "model SDA768.pt models/embeddings",
    "model v2-1_768-ema-pruned.ckpt models/checkpoints",
  ],
  "comfyui/pairs/lora.workflow.json": [
    "model epiNoiseoffset_v2.safetensors models/loras",
    "model v1-5-pruned-emaonly.ckpt models/checkpoints",
  ],
  "flowise/chatflows--conversational-retrieval-qa-chain.json": [
    "file (to be uploaded as txtFile)",
    "knowledge-base (to be chosen)",
    "credential mistralAIApi",
    "credential openAIApi",
  ],
  "flowise/agentflowsv2--workplace-chat.json": [
    "credential microsoftTeamsOAuth2",
    "credential openAIApi",
    "credential slackOAuth2 or slackApi",
  ],
  "langflow/simple-agent.json": [
    "application Langflow 1.4.3",
    "package bs4 4.12.3",
    "package langchain_community 0.3.21",
    "package langchain_core 0.3.78",
    "package orjson 3.10.15",
    "package requests 2.32.5",
    "model gpt-4.1",
    "variable OPENAI_API_KEY",
  ],
  "langflow/vector-store-rag.json": [
    "application Langflow 1.6.4",
    "package astrapy 2.1.0",
    "package langchain_anthropic 0.3.14",
    "package langchain_astradb 0.6.1",
    "package langchain_core 0.3.78",
    "package langchain_google_genai 2.0.6",
    "package langchain_openai 0.3.23",
    "package langchain_text_splitters 0.3.11",
    "package orjson 3.10.15",
    "model gpt-4o-mini",
    "model text-embedding-3-small",
    "file (to be uploaded as path)",
    "variable ASTRA_DB_APPLICATION_TOKEN",
    "variable OPENAI_API_KEY",
  ],
  "ragflow/web_search_assistant.json": ["knowledge-base (to be chosen)", "credential api_key"],
  "ragflow/text2sql_data_expert.json": [
    "model qwen-max@Tongyi-Qianwen",
    "knowledge-base (to be chosen)",
    "credential password",
  ],
};

describe.skipIf(!hasCorpus)("the corpus", () => {
  test.each(sound)("scrubbing %s adds no error, keeps its graph and leaves nothing to find", (name) => {
    const before = readCorpus(name);
    const { text, left, edits } = scrub(before);
    expect(left).toEqual([]);
    if (edits.length === 0) return;
    const sizeOf = (each) =>
      requireWorkflow(each).workflow.graphs.map(({ nodes, edges }) => [nodes.length, edges.length]);
    expect(sizeOf(text)).toEqual(sizeOf(before));
    expect(errorsOf(before)).toEqual(expect.arrayContaining(errorsOf(text)));
    expect(check(text).findings.filter(({ rule }) => /^(exposed-secret|personal-path)$/.test(rule))).toEqual([]);
    expect(scrub(text).removed).toEqual([]);
  });

  test.each(Object.entries(NEEDS))("what %s needs", (name, expected) => {
    const { requirements } = requires(readCorpus(name));
    const lines = requirements.map(({ kind, name, versions, folder = [] }) => [kind, name, versions, folder].flat());
    expect(lines.map((words) => words.join(" "))).toEqual(expected);
  });

  test("a pack that is listed beside core nodes alone is marked as left over", () => {
    const { requirements } = requires(readCorpus("comfyui/subgraphs/template_ace_step_song.workflow.json"));
    expect(requirements.filter(({ leftOver }) => leftOver).map(({ name }) => name)).toEqual(["ace-step"]);
  });
});
