import { stripVTControlCharacters } from "node:util";
import type { Jobs } from "../jobs.js";

const ECHO_MS = 1000;
/** How many of the text's last characters are looked for, and in how much of the latest output. */
const ENDING_CHARACTERS = 6;
const RECENT_BYTES = 64 * 1024;

/** Programs move the cursor in place of printing blanks. */
const printed = (text: string) => stripVTControlCharacters(text).replace(/\s/g, "");

/**
 * Resolves once a program has shown the end of a text that was typed, or after a second. A busy program reads late,
 * and would find an Enter that was sent any sooner close behind the text.
 */
export async function awaitEcho(log: ReturnType<Jobs["log"]>, cursor: number, text: string, signal?: AbortSignal) {
  const ending = printed(text).slice(-ENDING_CHARACTERS);
  const waiting = new AbortController();
  const timer = setTimeout(() => waiting.abort(), ECHO_MS);
  let recent = Buffer.alloc(0);
  try {
    const over = AbortSignal.any(signal ? [signal, waiting.signal] : [waiting.signal]);
    for await (const item of log.read({ cursor, follow: true, signal: over })) {
      if (item.type === "chunk") recent = Buffer.concat([recent.subarray(-RECENT_BYTES), item.bytes]);
      if (printed(recent.toString()).includes(ending)) return;
    }
  } finally {
    clearTimeout(timer);
  }
}
