// Workflows built from nothing, as the arguments of one command after another, less the file.
import { join } from "node:path";
import { runCli, tempFolder } from "./cli";

/** It answers "Bye from <who>" if the question holds "bye", "Number" if it holds "42", and otherwise repeats it. */
export const AGENTFLOW = [
  ["add", "startAgentflow", "--dialect", "flowise"],
  ["set", "Start", "startState", '[{"key": "who", "value": "Flo"}]'],
  ["add", "conditionAgentflow", "--title", "Route"],
  [
    "set",
    "Route",
    "conditions[0]",
    '{"type": "string", "value1": "{{ question }}", "operation": "contains", "value2": "bye"}',
    "--json",
  ],
  [
    "set",
    "Route",
    "conditions[1]",
    '{"type": "string", "value1": "{{ question }}", "operation": "contains", "value2": "42"}',
    "--json",
  ],
  ["connect", "Start", "Route"],
  ...Object.entries({
    Bye: "Bye from {{ $flow.state.who }}",
    Number: "Number",
    Echo: "You said {{ question }}",
  }).flatMap(([title, message], branch) => [
    ["add", "directReplyAgentflow", "--title", title],
    ["set", title, "directReplyMessage", message],
    ["connect", "Route", title, "--output", String(branch)],
  ]),
];

export const TEXT_TO_IMAGE = [
  ["add", "CheckpointLoaderSimple", "--dialect", "comfyui"],
  ["set", "CheckpointLoaderSimple", "ckpt_name", "model.safetensors"],
  ...["EmptyLatentImage", "KSampler", "VAEDecode", "SaveImage"].map((type) => ["add", type]),
  ...Object.entries({ positive: "a lighthouse", negative: "blurry" }).flatMap(([input, text]) => [
    ["add", "CLIPTextEncode", "--title", input],
    ["set", input, "text", text],
    ["connect", "CheckpointLoaderSimple", input],
    ["connect", input, "KSampler", "--input", input],
  ]),
  ["set", "KSampler", "seed", "18446744073709551615"],
  ["connect", "CheckpointLoaderSimple", "KSampler"],
  ["connect", "EmptyLatentImage", "KSampler"],
  ["connect", "KSampler", "VAEDecode"],
  ["connect", "CheckpointLoaderSimple", "VAEDecode"],
  ["connect", "VAEDecode", "SaveImage"],
];

/** Gives the path of the file. */
export async function build(commands) {
  const path = join(tempFolder(), "flow.json");
  for (const [name, ...args] of commands) {
    const { status, stderr } = await runCli([name, path, ...args, "--write"]);
    if (status !== 0) throw new Error(`${name} ${args.join(" ")}: ${stderr}`);
  }
  return path;
}
