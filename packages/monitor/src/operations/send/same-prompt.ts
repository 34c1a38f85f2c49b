// Typing changes the token of a job that reads key by key, so its output has to show whether it is still at one prompt.
import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { assessOne } from "../../core/assess.js";
import type { Assessment } from "../../core/judge.js";
import type { Parts, ResolveParts } from "../../core/parts.js";

/** How long the keeper gets to find the job reading its terminal again. */
const READS_AGAIN_MS = 3000;
const POLL_MS = 50;
/** A line editor may redraw a long text in pieces, so such a text is known by this many of its last characters. */
const ENDING_CHARACTERS = 6;
const RECENT_BYTES = 64 * 1024;
const HIDDEN_ECHO = /^[*•]*$/;

/** Programs move the cursor in place of printing blanks. */
const printed = (text: string) => stripVTControlCharacters(text).replace(/[\s\p{Cc}]/gu, "");

function isOnlyEcho(output: string, prompt: string, text: string): boolean {
  const [shown, typed] = [printed(output), printed(text)];
  if (typed.length >= ENDING_CHARACTERS && shown.endsWith(typed.slice(-ENDING_CHARACTERS))) return true;
  if (output.includes("\n") && !text.includes("\n")) return false;
  return HIDDEN_ECHO.test(shown) || shown === typed || shown.endsWith(printed(prompt) + typed);
}

/** Call it before `text` is typed. The check that it gives passes if the job reads again, and has only echoed the text. */
export function watchPrompt(
  parts: ResolveParts & Parts<"supervisor">,
  { record: { id }, evidence: { question } }: Assessment,
  text: string,
  signal: AbortSignal,
): () => Promise<boolean> {
  const log = parts.supervisor.log(id);
  const cursor = log.stats().writtenBytes;
  return async () => {
    const deadline = performance.now() + READS_AGAIN_MS;
    for (;;) {
      const { record, evidence } = await assessOne(parts, id);
      let output = Buffer.alloc(0);
      for await (const item of log.read({ cursor, signal }))
        if (item.type === "chunk") output = Buffer.concat([output.subarray(-RECENT_BYTES), item.bytes]);
      if (record.ending || !isOnlyEcho(output.toString(), question?.text ?? "", text)) return false;
      if (evidence.job?.waiting) return true;
      if (performance.now() > deadline) return false;
      await sleep(POLL_MS, undefined, { signal });
    }
  };
}
