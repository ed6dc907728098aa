// The node types that hold or move money.
import {
  choice,
  number,
  renamed,
  required,
  retired,
  type Retirement,
  secret,
  type WeatherInput,
  type WeatherType,
} from "./specs";

export const AMOUNT = "amount_in_human_readable";
export const PERCENTAGE = "amount_in_percentage";

export const VAULT: WeatherInput = required("vault", {
  control: "object",
  description: "An edge from a vault node, or `{chain, address}`.",
});

const IN_VAULT: Retirement = { advice: 'The one "vault" port has replaced it.' };
const GONE: Retirement = { advice: "The engine ignores it and always trades at the market price. Remove it." };

function trade(name: string, description: string, tokens: [string, string]): WeatherType {
  return {
    name,
    description,
    inputs: [
      ...tokens.map((id) => required(id, { control: "searchSelect" })),
      required(AMOUNT, { control: "switch", description: "A number, or `{mode, value}`." }),
      VAULT,
      number("slippery", { default: 1, description: "The slippage to allow, in percent." }),
      number(PERCENTAGE),
    ],
    outputs: [{ id: "trade_receipt", carries: "data" }],
    retiredInputs: retired({
      amount_in_human_readble: renamed(AMOUNT),
      chain: IN_VAULT,
      vault_address: IN_VAULT,
      order_type: GONE,
      limited_price: GONE,
    }),
  };
}

const TYPES: WeatherType[] = [
  {
    name: "vault_node",
    description: "An on-chain vault, for trade nodes to draw on.",
    inputs: [
      required("vault_address"),
      choice("chain", ["aptos", "flow_evm", "bsc", "bsc-testnet"], { required: true, default: "aptos" }),
      number("chain_id"),
    ],
    outputs: [{ id: "vault", carries: "vault" }],
    retiredOutputs: retired({ vault_balance: IN_VAULT, vault_address: IN_VAULT, chain: IN_VAULT }),
  },
  trade("swap_node", "Swaps one of a vault's tokens for another.", ["from_token", "to_token"]),
  trade("buy_node", "Spends a vault's base token on another token.", ["buy_token", "base_token"]),
  trade("sell_node", "Turns one of a vault's tokens into its base token.", ["sell_token", "base_token"]),
  {
    name: "private_key_node",
    description: "Lets a code node sign with a wallet's key.",
    inputs: [required("chain"), secret("private_key", { required: true })],
    outputs: [{ id: "operator", carries: "credentials" }],
  },
  {
    name: "exchange_api_node",
    description: "Lets a code node use an exchange account.",
    inputs: [
      required("exchange"),
      secret("api_key", { required: true }),
      secret("api_secret", { required: true }),
      secret("passphrase"),
    ],
    outputs: [{ id: "operator", carries: "credentials" }],
  },
];

export const TRADE_TYPES = TYPES.map((type) => ({ ...type, collection: "trade" }));
