import * as z from "zod/mini";

const dimension = z.int().check(z.minimum(2), z.maximum(1000));
const MAX_INPUT = 1024 * 1024;

export const terminalSizeSchema = z.strictObject({ columns: dimension, rows: dimension });

export const inputRequestSchema = z.partial(
  z.strictObject({
    text: z.string().check(z.maxLength(MAX_INPUT)),
    enter: z.boolean(),
    keys: z.array(z.string().check(z.maxLength(64))).check(z.maxLength(256)),
    eof: z.boolean(),
    raw: z.string().check(z.maxLength(MAX_INPUT)),
    ifAsking: z.string().check(z.maxLength(64)),
    unlessAsking: z.boolean(),
  }),
);

export const sessionIdSchema = z.object({ id: z.string() });

const size = z.object({ columns: z.int(), rows: z.int() });

export const screenSchema = z.object({
  id: z.string(),
  text: z.string(),
  size,
  cursor: z.object({ column: z.int(), row: z.int(), visible: z.boolean() }),
  alternate: z.boolean(),
  title: z.nullable(z.string()),
  complete: z.boolean(),
  offset: z.int(),
});

/** `size` is set for a `paint` event, and `base64` holds the bytes. */
export const screenEventSchema = z.object({ size: z.optional(size), base64: z.string() });

export const accessSchema = z.object({
  mayType: z.boolean(),
  mayRun: z.boolean(),
  inputExpired: z.optional(z.boolean()),
});

export type TerminalSize = z.infer<typeof terminalSizeSchema>;
/**
 * `text` and Enter, then named `keys`, then the end of input. `raw` stands alone, and is passed exactly, as a terminal
 * emulator's keys are. With `ifAsking`, a session's `askingToken`, nothing is sent once that question has gone.
 * With `unlessAsking`, nothing is sent while the session asks any.
 */
export type InputRequest = z.infer<typeof inputRequestSchema>;
/** What a terminal shows. `complete` is false if some cells may be blank or out of date. */
export type Screen = z.infer<typeof screenSchema>;
/** Bytes for a terminal emulator. For `paint`, first reset the emulator and give it the `size`. */
export type ScreenEvent =
  { type: "paint"; size: TerminalSize; bytes: Uint8Array } | { type: "output"; bytes: Uint8Array };
/** What the caller's token may do beyond watching, stopping and restarting. `inputExpired` is set if it could type under an earlier daemon. */
export type Access = z.infer<typeof accessSchema>;
