import type { Dialect } from "../contract/dialect";
import { comfyui } from "./comfyui";
import { comfyuiApi } from "./comfyui-api";
import { dify } from "./dify";
import { flowdrop } from "./flowdrop";
import { flowise } from "./flowise";
import { langflow } from "./langflow";
import { n8n } from "./n8n";
import { ragflow } from "./ragflow";
import { reactFlow } from "./react-flow";
import { weather } from "./weather";

/** In order of recognition. Several formats are React Flow graphs with more to them, so it comes last. */
const REGISTERED = [n8n, dify, ragflow, langflow, flowise, comfyui, comfyuiApi, flowdrop, weather, reactFlow] as const;

export type DialectName = (typeof REGISTERED)[number]["name"];

export const DIALECTS: readonly Dialect[] = REGISTERED;
export const DIALECT_NAMES: readonly DialectName[] = REGISTERED.map(({ name }) => name).sort();
