import type { TerminalSize } from "@lifesign/supervisor";
import { idOf, type JobRef, type Jobs } from "../jobs.js";
import { UNKNOWN } from "./emulator.js";
import { rebuildScreen } from "./rebuild.js";

/** What a job's terminal shows. */
export interface Screen {
  /** The rows from the first to the last that is not blank, each without blanks at its end and with a newline. */
  text: string;
  size: TerminalSize;
  /** Counted from 0. */
  cursor: { column: number; row: number; visible: boolean };
  /** Whether this is the alternate screen, which editors and pagers use. */
  alternate: boolean;
  /** The title that the program gave its window in the output that was replayed. */
  title: string | null;
  /** False if some cells may be blank or out of date, because they were drawn long ago or in dropped output. */
  complete: boolean;
  /** The cursor in the job's log up to which this screen holds. It grows when the job writes. */
  offset: number;
}

/** The screen of a job with a terminal, as it is now or as the job left it. This reads files, and needs no write access. */
export async function readScreen(jobs: Jobs, job: JobRef): Promise<Screen> {
  const id = idOf(job);
  const offset = jobs.log(id).stats().writtenBytes;
  const { emulator, complete } = await rebuildScreen(jobs, id, offset);
  const { size, shown, modes, title } = emulator;
  const rows = emulator.rows().map((row) => `${row.replaceAll(UNKNOWN, " ").replace(/ +$/, "")}\n`);
  const screen = {
    text: rows.slice(0, rows.findLastIndex((row) => row !== "\n") + 1).join(""),
    size,
    cursor: { column: Math.min(shown.cursorX, size.columns - 1), row: shown.cursorY, visible: modes.cursorVisible },
    alternate: shown.type === "alternate",
    title: title.replace(/\p{Cc}/gu, "") || null,
    complete,
    offset,
  };
  emulator.close();
  return screen;
}
