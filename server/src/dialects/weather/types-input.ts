// The node types that bring data into a flow.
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
  type WeatherOutput,
  type WeatherType,
} from "./specs";

const DATA: WeatherOutput[] = [{ id: "data", carries: "data" }];

export const SHEET_LAYOUT = optional("worksheet_name", "range", "header_row");
export const DOCUMENT = required("doc_link", { description: "The document's URL or id." });

const SWAPPED = `${DEFAULTS} The options of "search_mode" and "query_type" have changed places since the first documentation.`;

const ROOTDATA_OPERATIONS = `search quotacredits id_map get_item get_org get_people get_invest twitter_map get_fac
  ser_change hot_index hot_project_on_x leading_figures_on_crypto_x job_changes new_tokens ecosystem_map tag_map
  projects_by_ecosystems projects_by_tags`.split(/\s+/);

const ROOTDATA_PARAMETERS = `language query precise_x_search type project_id contract_address org_id people_id
  include_team include_investors include_investments begin_time start_time end_time min_amount max_amount days
  rank_type heat influence followers recent_joinees recent_resignations ecosystem_ids tag_ids`.split(/\s+/);

const TYPES: WeatherType[] = [
  {
    name: "price_node",
    description: "A coin's price or candles, from CoinGecko.",
    inputs: [
      choice("source", ["coingecko"], { required: true, default: "coingecko", consequence: REJECTS }),
      choice("data_type", ["kline", "current_price"], { required: true, default: "kline", consequence: REJECTS }),
      required("symbol", { default: "bitcoin", description: "CoinGecko's id for the coin, such as `bitcoin`." }),
      choice("days", ["1", "7", "14", "30", "90", "180", "365", "max"], { default: "30", consequence: DEFAULTS }),
    ],
    outputs: DATA,
  },
  {
    name: "x_listener_node",
    description: "Recent posts on X, from accounts or from a search.",
    inputs: [
      required("accounts", { control: "paragraph", description: "A search by keywords can do without them." }),
      { id: "keywords", control: "paragraph", description: "Search terms, with commas between them." },
      choice("search_mode", ["latest", "top"], { default: "latest", consequence: SWAPPED }),
      choice("query_type", ["user_timeline", "search"], { default: "user_timeline", consequence: SWAPPED }),
      range("limit", 1, 100, 20),
      secret("api_key"),
    ],
    outputs: [{ id: "latest_tweets", carries: "data" }],
    retiredOutputs: retired({ "latest tweets": renamed("latest_tweets") }),
  },
  {
    name: "gsheet_input_node",
    description: "The rows of a Google Sheet.",
    inputs: [DOCUMENT, ...SHEET_LAYOUT],
    outputs: [{ id: "data" }],
  },
  {
    name: "rootdata_node",
    description: "RootData's records of projects, investors and people.",
    inputs: [
      choice("operation", ROOTDATA_OPERATIONS, { required: true, default: "search", consequence: REJECTS }),
      ...optional(...ROOTDATA_PARAMETERS),
      number("page"),
      number("page_size"),
    ],
    outputs: DATA,
  },
  {
    name: "chaincatcher_node",
    description: "News from ChainCatcher.",
    inputs: [
      number("content_type", {
        required: true,
        options: [1, 2],
        default: 1,
        description: "1 for articles, 2 for flashes.",
      }),
      choice("language", ["zh", "zh-TW", "en", "ja", "ko"], { default: "en" }),
      ...["feat_type", "article_type", "news_flash_type", "page"].map((id) => number(id)),
      range("limit", 1, 30, 10),
    ],
    outputs: DATA,
  },
  {
    name: "candleline_node",
    description: "A chart of a price node's candles, passed on with what you draw on it.",
    inputs: [required("price_data", { control: "object" })],
    outputs: DATA,
  },
  {
    name: "binance_price_node",
    retired: true,
    retirement: {
      advice:
        'Use "price_node": add "source", give "symbol" as a coin id such as "bitcoin", replace "interval" with "data_type", drop "limit", and wire from "data".',
    },
    inputs: [
      required("symbol"),
      choice("interval", ["1m", "1h", "1d", "1w", "1M", "1y"], { required: true }),
      range("limit", 1, 1000, 100),
    ],
    outputs: [...DATA, { id: "current_price" }, { id: "kline_data" }],
  },
  {
    name: "dataset_input_node",
    retired: true,
    retirement: renamed("gsheet_input_node"),
    inputs: [DOCUMENT, ...SHEET_LAYOUT],
    outputs: [{ id: "data" }],
  },
  {
    name: "rss_listener_node",
    retired: true,
    retirement: { advice: "The engine still runs it, but TradingFlow's linter rejects it, and it has no successor." },
    inputs: [
      required("route"),
      ...optional("parameters", "keywords", "rsshub_url", "include_content"),
      secret("token"),
      range("timeout", 1, 300, 120),
      range("max_items", 1, 100, 20),
    ],
    outputs: [{ id: "feeds" }, { id: "error_handle" }],
  },
];

export const INPUT_TYPES = TYPES.map((type) => ({ ...type, collection: "input" }));
