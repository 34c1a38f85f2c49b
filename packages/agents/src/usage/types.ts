/** No token is in two of these counts: `input` leaves out what was read from the cache or written to it. */
export interface TokenCounts {
  input: number;
  /** Reasoning included. */
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

/** One answer of a model, as an agent recorded it. */
export interface ModelCall extends TokenCounts {
  /** The same wherever the agent repeats or copies the record. */
  id: string;
  /** For a subagent's call, its parent's. */
  conversationId: string;
  /** Epoch milliseconds. */
  at: number;
  model: string;
  cwd: string | undefined;
  /** Made by a subagent, or for a title or a summary. It says nothing of the conversation's own model and context. */
  aside: boolean;
  /** The part of `cacheWrite` that is kept for an hour, which costs more. */
  cacheWriteHour: number;
}

/** Some calls, and how far their file has been read with them. */
export interface UsageBatch {
  calls: ModelCall[];
  position: string;
}

/** Where an agent records its use of tokens. */
export interface UsageStore {
  /** The files in the agent's data folder that may hold calls: all, or those of a conversation and its subagents. */
  files(home: string, conversationId?: string): Promise<string[]>;
  /** The calls after a position that an earlier batch gave. A call may come again, with larger counts. */
  read(path: string, position: string | undefined): AsyncIterable<UsageBatch>;
}
