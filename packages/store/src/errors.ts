import { toSentence } from "@lifesign/internal/sentence";

export type StoreErrorCode =
  | "STORE_LOCKED"
  | "STORE_DAMAGED"
  | "STORE_TOO_NEW"
  | "STORE_FOREIGN"
  | "STORE_READ_ONLY"
  | "STORE_FULL"
  | "STORE_UNAVAILABLE"
  | "STORE_CLOSED"
  | "KEY_HELD"
  | "ID_TAKEN"
  | "ENDING_FINAL"
  | "SESSION_NOT_FOUND"
  | "INVALID_RECORD"
  | "INVALID_OPTION";

/** Every failure of the store. Branch on `code`; the message is for people. */
export class StoreError extends Error {
  override readonly name = "StoreError";
  readonly code: StoreErrorCode;
  /** What went wrong, as a clause for use in another sentence: no advice and no full stop. */
  readonly detail: string;
  /** With `KEY_HELD`, the id of the live session that holds the key. */
  readonly holderId: string | undefined;

  constructor(code: StoreErrorCode, message: string, options: { cause?: unknown; holderId?: string } = {}) {
    super(message, options);
    this.code = code;
    this.detail = message;
    this.holderId = options.holderId;
  }
}

/** Builds a `StoreError` from a clause and, optionally, sentences that say what to do next. */
export function storeError(
  code: StoreErrorCode,
  detail: string,
  advice?: string,
  options?: { cause?: unknown; holderId?: string },
): StoreError {
  return Object.assign(new StoreError(code, toSentence(detail, advice), options), { detail });
}

const FILE_FAULTS = {
  STORE_LOCKED: ["is locked by another process", "Try again when that process has finished."],
  STORE_DAMAGED: ["is damaged", "The file was kept. Set it aside to start a new one."],
  STORE_TOO_NEW: ["was written by a newer version", "Upgrade to use it."],
  STORE_FOREIGN: ["is another program's database", "Choose a different path."],
  STORE_READ_ONLY: ["cannot be written", "Make the change from somewhere with write access."],
  STORE_FULL: ["cannot be written, because its disk is full", "Free some space and try again."],
  STORE_UNAVAILABLE: ["cannot be used", "Check the path, its permissions and the disk."],
  STORE_CLOSED: ["is closed", "Open it again."],
} as const;

export type FileFault = keyof typeof FILE_FAULTS;

export function fileError(code: FileFault, path: string, detail: string, cause?: unknown): StoreError {
  const [what, next] = FILE_FAULTS[code];
  return storeError(code, `the store ${path} ${what} (${detail})`, next, { cause });
}

export function hasCode(error: unknown, ...codes: StoreErrorCode[]): error is StoreError {
  return error instanceof StoreError && codes.includes(error.code);
}
