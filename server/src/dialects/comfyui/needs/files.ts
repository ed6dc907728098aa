// The models and input files that nodes name in their values.
import type { Need } from "../../../contract/needs";
import type { Setting } from "../../../graph/model";
import { asString, forEachString, isObject, type JsonObject, type JsonValue } from "../../../syntax/value";
import { baseNameOf } from "../../../text/file-names";
import { oncePer } from "../../../util/once";
import type { NodeClasses } from "../catalogue";

export interface ValueUse {
  type: string | undefined;
  setting: Setting;
  /** A wire or a subgraph's instance gives the node another value. This one still tells where a file belongs. */
  isOverridden?: boolean;
}

const MODEL = /^[^\n]{1,300}\.(?:safetensors|sft|ckpt|pt2?|pth|bin|gguf|onnx|pkl|engine|torchscript)$/i;
const INPUT =
  /^[^\n]{1,300}\.(?:png|jpe?g|webp|gif|bmp|tiff?|exr|mp4|mov|webm|mkv|avi|mp3|wav|flac|ogg|m4a|glb|gltf|obj|fbx|stl|latent)(?: \[(input|output|temp)\])?$/i;
const EMBEDDING = /(?<!\w)embedding:([^\s,:()<>]{1,200})/g;

/** The folders below `models`, by the core class that loads from them or else by the name of its input. */
const FOLDERS = new Map<unknown, string>([
  ...Object.entries({
    CLIPVisionLoader: "clip_vision",
    UpscaleModelLoader: "upscale_models",
    LatentUpscaleModelLoader: "latent_upscale_models",
    FrameInterpolationModelLoader: "frame_interpolation",
    ModelPatchLoader: "model_patches",
  }),
  ...Object.entries({
    ckpt_name: "checkpoints",
    unet_name: "diffusion_models",
    vae_name: "vae",
    lora_name: "loras",
    lora: "loras",
    existing_lora: "loras",
    clip_name: "text_encoders",
    text_encoder: "text_encoders",
    control_net_name: "controlnet",
    style_model_name: "style_models",
    gligen_name: "gligen",
    hypernetwork_name: "hypernetworks",
    photomaker_model_name: "photomaker",
    audio_encoder_name: "audio_encoders",
  }),
]);

/** `records` are the file's `models` entries. One that no value names is left over from an earlier choice. */
export function fileNeeds(uses: readonly ValueUse[], classes: NodeClasses, records: readonly JsonValue[] = []): Need[] {
  const recorded = new Map(records.filter(isObject).map((record) => [baseNameOf(asString(record.name) ?? ""), record]));
  const found = uses.flatMap((use) => needsOf(use, classes, recorded).map((need) => ({ need, use })));
  // A primitive or an instance holds only the name, and the loader that it feeds knows the rest.
  const placed = new Map(found.flatMap(({ need }) => (need.folder ? [[need.name, need] as const] : [])));
  return found.flatMap(({ need, use }) => {
    return use.isOverridden ? [] : need.folder ? need : { ...need, ...placed.get(need.name), at: need.at };
  });
}

function needsOf({ type, setting }: ValueUse, classes: NodeClasses, recorded: ReadonlyMap<string, JsonObject>): Need[] {
  const needs: Need[] = [];
  const nodeClass = classes.get(type ?? "");
  const choices = setting.spec?.options ?? nodeClass?.declared.find(({ name }) => name === setting.name)?.choices;
  const isListed = (name: string): boolean | undefined =>
    choices && listsFiles(classes) ? choices.some((choice) => choice === name) : undefined;
  forEachString(setting.value, setting.path, (name, at) => {
    if (name.includes("://")) return;
    const [input, source = "input"] = at === setting.path ? (INPUT.exec(name) ?? []) : [];
    if (MODEL.test(name)) {
      const { directory, url } = recorded.get(baseNameOf(name)) ?? {};
      const key = at === setting.path ? setting.name.replace(/^\d+\.|_?\d+$/g, "") : at.at(-1);
      const folder = asString(directory) ?? FOLDERS.get(type) ?? FOLDERS.get(key);
      const isInstalled = choices?.length || nodeClass?.isCore ? isListed(name) : undefined;
      needs.push({
        kind: "model",
        name,
        folder: folder && `models/${folder}`,
        address: asString(url),
        at,
        isInstalled,
      });
    } else if (
      input &&
      !nodeClass?.isOutput &&
      !/save|output|prefix/i.test(`${type === "LoadImageOutput" ? "" : type} ${setting.name}`)
    ) {
      // The server lists only the top of its input folder.
      const isInstalled = /[\\/[]/.test(name) || !choices?.length ? undefined : isListed(name);
      const folder = /^(?:\/|\w:)/.test(name) ? undefined : source;
      needs.push({ kind: "file", name: name.replace(/ \[\w+\]$/, ""), folder, at, isInstalled });
    }
    for (const [, embedding] of name.matchAll(EMBEDDING))
      needs.push({ kind: "model", name: embedding!, folder: "models/embeddings", at });
  });
  return needs;
}

/** A dump that was made for sharing has its lists of files cut out, and then says nothing of them. */
const listsFiles = oncePer(
  (classes: NodeClasses) =>
    !classes.builtInFor &&
    ["CheckpointLoaderSimple", "UNETLoader", "VAELoader", "LoraLoader", "CLIPLoader", "LoadImage"].some((type) =>
      classes.get(type)?.declared.some(({ choices }) => choices.some((choice) => asString(choice)?.includes("."))),
    ),
);
