import { toSentence } from "@lifesign/internal/sentence";

export type AgentErrorCode =
  | "INVALID_PAYLOAD"
  | "INVALID_CONVERSATION_ID"
  | "INVALID_COMMAND"
  | "STORE_UNREADABLE"
  | "SETTINGS_UNREADABLE"
  | "SETTINGS_INVALID"
  | "SETTINGS_CHANGED"
  | "SETTINGS_UNWRITABLE";

/** Every failure of this package. Branch on `code`; the message is for people. */
export class AgentError extends Error {
  override readonly name = "AgentError";
  readonly code: AgentErrorCode;
  /** What went wrong, as a clause for use in another sentence: no advice and no full stop. */
  readonly detail: string;

  constructor(code: AgentErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    this.detail = message;
  }
}

/** Builds an `AgentError` from a clause and, optionally, sentences that say what to do next. */
export function agentError(code: AgentErrorCode, detail: string, advice?: string, options?: ErrorOptions): AgentError {
  return Object.assign(new AgentError(code, toSentence(detail, advice), options), { detail });
}
