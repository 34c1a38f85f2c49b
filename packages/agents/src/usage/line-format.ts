import type { Fields } from "../json-lines.js";
import type { ModelCall, UsageStore } from "./types.js";

/** What the earlier lines of a transcript said. It is stored with the position, so it holds no text of the conversation. */
export interface TranscriptNotes {
  conversationId?: string;
  cwd?: string;
  model?: string;
  aside?: boolean;
  [more: string]: string | number | boolean | undefined;
}

/** The values of a call as they stand in a line, not yet checked. The notes supply those that are missing. */
export type RawCall = Partial<Record<keyof ModelCall, unknown>>;

/** How an agent records calls in transcripts of JSON lines. */
export interface UsageLines extends Pick<UsageStore, "files"> {
  /** Only a line that holds one of these is parsed. */
  marks: string[];
  /** What a transcript's place says of it. */
  notesOn?(path: string): TranscriptNotes;
  /** May add to the notes. */
  callIn(entry: Fields, notes: TranscriptNotes): RawCall | undefined;
}

export const asCount = (value: unknown): number =>
  typeof value === "number" && Number.isSafeInteger(value) && value > 0 && value < 1e10 ? value : 0;

/** An id, a model or a path, of a length that is fit to store. */
export const asName = (value: unknown): string | undefined =>
  typeof value === "string" && value !== "" && value.length <= 4096 ? value : undefined;
