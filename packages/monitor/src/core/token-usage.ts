import type { TokenCounts } from "@lifesign/agents";

/** What an agent's conversation and its subagents have used so far. All is null where no call of a model is recorded. */
export interface TokenUsage {
  /** The model that gave the conversation's latest answer. */
  model: string | null;
  /** `context` is the size of the prompt of that answer. */
  tokens: (TokenCounts & { context: number | null }) | null;
  /** An estimate in US dollars, at API prices. Null if the price of one of its models is not known. */
  cost: number | null;
}

export const NO_TOKEN_USAGE: TokenUsage = { model: null, tokens: null, cost: null };
