import type { TerminalMark } from "@lifesign/supervisor";
import type { Jobs } from "../jobs.js";
import type { Emulator } from "./emulator.js";
import { paintRows } from "./paint.js";
import { Replay } from "./replay.js";

const KIB = 1024;
/** How much output is replayed at first. A screenful of scrolling text is less, and so is one frame of most programs. */
const FIRST_REACH = 16 * KIB;
/** Each further try reaches this many times as far back. */
const GROWTH = 4;
/** No try reaches further back than this, which bounds the time that a screen takes. */
const MAX_REACH = 8 * KIB * KIB;
/** How much of the output after a blank screen is taken to hold what a program draws only once. */
const OPENING_BYTES = 8 * KIB;

export interface Rebuilt {
  emulator: Emulator;
  /** False if some cells were last drawn too long ago, or in output that the log has dropped. */
  complete: boolean;
}

/**
 * Rebuilds a job's screen as it was at an offset of its log, from as little of the log as it can. It replays the last
 * output onto a screen of unknown cells, and reaches further back for as long as some are left.
 */
export async function rebuildScreen(jobs: Jobs, id: string, end: number, scrollback = 0): Promise<Rebuilt> {
  const replay = new Replay(jobs, id, end, scrollback);
  const blank = replay.lastBlankMark();
  const blankInReach = blank !== undefined && end - blank.offset <= MAX_REACH;
  let before: { start: TerminalMark; unknown: number } | undefined;
  // The first try may begin before the screen was last blank, to have the scrollback and the screen behind this one.
  let wanted = replay.markBefore(end - FIRST_REACH);
  for (;;) {
    const { emulator, start } = await replay.from(wanted);
    const unknown = emulator.countUnknown();
    if (unknown === 0) return { emulator, complete: true };
    const reach = (end - start.offset) * GROWTH;
    const further = replay.markBefore(Math.max(end - Math.min(reach, MAX_REACH), blank?.offset ?? 0));
    /** The shorter try before this one, if it found as much. */
    const asGood = before?.unknown === unknown ? before.start : undefined;
    if (start !== wanted || further.offset >= start.offset || (asGood && !blankInReach)) {
      const background = blank && (await openingOf(replay, blank, emulator));
      if (!background) return { emulator, complete: false };
      emulator.close();
      return { emulator: (await replay.from(asGood ?? start, { background })).emulator, complete: false };
    }
    emulator.close();
    before = { start, unknown };
    wanted = further;
  }
}

/**
 * A program may draw a frame once, and then change the same few rows for hours. If it left alone as many rows soon after
 * its start as it does now, this gives the screen as it first drew it.
 */
async function openingOf(replay: Replay, blank: TerminalMark, latest: Emulator): Promise<string | undefined> {
  const settled = blank.offset + OPENING_BYTES;
  if (settled + OPENING_BYTES > replay.end) return undefined;
  const { emulator, start } = await replay.from(blank, { to: settled });
  const opening = paintRows(emulator, latest.size).join("");
  const { unfinished } = emulator;
  await emulator.forget();
  await emulator.write(unfinished);
  const gapEnd = await replay.feed(emulator, settled, settled + OPENING_BYTES);
  const steady =
    start === blank && gapEnd === undefined && emulator.countUntouchedRows() >= latest.countUntouchedRows();
  emulator.close();
  return steady && latest.countUntouchedRows() > 0 ? opening : undefined;
}
