// The node types that compute, and those that send results out.
import {
  choice,
  DEFAULTS,
  number,
  optional,
  range,
  REJECTS,
  renamed,
  required,
  retired,
  secret,
  type WeatherType,
} from "./specs";
import { DOCUMENT, SHEET_LAYOUT } from "./types-input";

const STATUS = [{ id: "status_output_handle" }, { id: "error_handle" }];
const GONE = { advice: "The node no longer sends it. Remove it." };
const ROWS = required("data", { control: "object" });

export const PROCESSING_TYPES: WeatherType[] = [
  {
    name: "ai_model_node",
    collection: "compute",
    description: "Asks a language model.",
    inputs: [
      required("model", {
        control: "select",
        default: "deepseek/deepseek-chat-v3-0324",
        description: "Any OpenRouter model id.",
      }),
      required("prompt", {
        control: "paragraph",
        description: "Each `{name}` is filled from the parameter of that name.",
      }),
      {
        id: "parameters",
        control: "paramMatrix",
        description: "Each name here is also an input that an edge can feed.",
      },
      ...optional("model_name", "system_prompt", "auto_format_output"),
      range("temperature", 0, 2, 0.7),
      range("max_tokens", 1, 4000, 1000),
    ],
    outputs: [{ id: "ai_response" }],
  },
  {
    name: "code_node",
    collection: "compute",
    description: "Runs Python, and sends on what it puts in `output_data`.",
    inputs: [
      required("python_code", { language: "python", control: "codeInput" }),
      { id: "input_data", control: "object", description: "What all of its edges bring, merged." },
      { id: "input_handles", description: "The names of further inputs." },
      {
        id: "output_handles",
        description: "The names of further outputs, each sent if the script sets that variable.",
      },
      ...["timeout", "max_gas", "base_gas", "max_recursion", "max_memory_mb"].map((id) => number(id)),
    ],
    outputs: [{ id: "output_data" }],
    retiredOutputs: retired({ debug_output: GONE, stdout_output: GONE, stderr_output: GONE }),
  },
  {
    name: "gsheet_output_node",
    collection: "core",
    description: "Puts data in a Google Sheet.",
    inputs: [
      DOCUMENT,
      ROWS,
      ...SHEET_LAYOUT,
      choice("mode", ["read", "write", "append"], { default: "write", consequence: REJECTS }),
    ],
    outputs: STATUS,
  },
  {
    name: "gdoc_output_node",
    collection: "core",
    description: "Puts text in a Google Doc.",
    inputs: [
      DOCUMENT,
      required("content"),
      choice("mode", ["append", "replace", "prepend"], { default: "append", consequence: REJECTS }),
    ],
    outputs: STATUS,
  },
  {
    name: "telegram_sender_node",
    collection: "core",
    description: "Sends a Telegram message.",
    inputs: [
      required("account_to_send", { description: "A chat id or an @name." }),
      required("messages"),
      secret("bot_token"),
      ...optional("chat_id", "message_prefix", "disable_web_page_preview", "disable_notification"),
      choice("parse_mode", ["HTML", "Markdown", "MarkdownV2"], { default: "HTML", consequence: DEFAULTS }),
      range("timeout", 1, 300, 30),
      range("retry_count", 0, 10, 3),
    ],
    outputs: [{ id: "result", carries: "data" }, ...STATUS],
    retiredInputs: retired({ message: renamed("messages") }),
  },
  {
    name: "dataset_output_node",
    collection: "core",
    retired: true,
    retirement: renamed("gsheet_output_node"),
    inputs: [DOCUMENT, ROWS, ...SHEET_LAYOUT],
    outputs: STATUS,
  },
];
