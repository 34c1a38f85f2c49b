export type AgentErrorCode =
  | "INVALID_PAYLOAD"
  | "INVALID_CONVERSATION_ID"
  | "INVALID_COMMAND"
  | "SETTINGS_UNREADABLE"
  | "SETTINGS_INVALID"
  | "SETTINGS_CHANGED"
  | "SETTINGS_UNWRITABLE";

/** Every failure of this package. Branch on `code`; the message is for people. */
export class AgentError extends Error {
  override readonly name = "AgentError";
  readonly code: AgentErrorCode;

  constructor(code: AgentErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** The code of a failed system call, such as ENOENT. Any other error is thrown again. */
export function systemCode(error: unknown): string {
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (code && syscall) return code;
  throw error;
}
