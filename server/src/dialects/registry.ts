import { comfyui } from "./comfyui";
import { comfyuiApi } from "./comfyui-api";
import type { Dialect } from "../contract/dialect";
import { flowdrop } from "./flowdrop";
import { flowise } from "./flowise";
import { langflow } from "./langflow";
import { ragflow } from "./ragflow";
import { reactFlow } from "./react-flow";
import { weather } from "./weather";

/** In order of recognition. Several formats are React Flow graphs with more to them, so it comes last. */
export const DIALECTS: readonly Dialect[] = [
  ragflow,
  langflow,
  flowise,
  comfyui,
  comfyuiApi,
  flowdrop,
  weather,
  reactFlow,
];
