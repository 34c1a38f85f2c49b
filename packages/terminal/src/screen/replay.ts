import type { TerminalMark } from "@lifesign/supervisor";
import { firstSize, type Jobs } from "../jobs.js";
import { Emulator } from "./emulator.js";

const UNMARKED_BYTES = 1024 * 1024;
/** After dropped output, a mark is worth its exact modes only if about a screenful follows it. */
const MIN_BYTES_AFTER_GAP = 4096;

/** At these marks the screen that is shown is blank, so that no earlier output matters to it. */
const isBlank = ({ kind }: TerminalMark) => kind === "start" || kind === "clear" || kind === "enter-alternate";

/** Feeds parts of a job's log to emulators. A part begins at one of the keeper's marks, which says how to set one up. */
export class Replay {
  readonly end: number;
  readonly #log: ReturnType<Jobs["log"]>;
  readonly #first: TerminalMark;
  readonly #marks: TerminalMark[];
  readonly #scrollback: number;

  constructor(jobs: Jobs, id: string, end: number, scrollback: number) {
    this.end = end;
    this.#log = jobs.log(id);
    this.#scrollback = scrollback;
    const size = firstSize(jobs, id);
    this.#marks = jobs.terminalMarks(id).filter(({ offset }) => offset <= end);
    // Without marks, the last output is still worth showing.
    this.#first = this.#marks[0] ?? {
      offset: Math.max(0, end - UNMARKED_BYTES),
      kind: end > UNMARKED_BYTES ? "periodic" : "start",
      size,
      alternate: false,
      restore: "",
    };
  }

  /** The latest mark at or before an offset, or else the earliest one. A resize may come inside an escape sequence. */
  markBefore(offset: number): TerminalMark {
    return this.#marks.findLast((mark) => mark.offset <= offset && mark.kind !== "resize") ?? this.#first;
  }

  /** Where the screen that is shown at the end was last blank. */
  lastBlankMark(): TerminalMark | undefined {
    const alternate = this.#marks.at(-1)?.alternate ?? false;
    return this.#marks.findLast((mark) => isBlank(mark) && mark.alternate === alternate);
  }

  /**
   * Replays from a mark, or from the first mark after any output that the log has dropped since. What the screen held
   * at that mark is unknown, unless `background` draws it.
   */
  async from(
    mark: TerminalMark,
    { to = this.end, background }: { to?: number; background?: string } = {},
  ): Promise<{ emulator: Emulator; start: TerminalMark }> {
    const emulator = await this.#openAt(mark, background);
    for (let offset = mark.offset; ; ) {
      const gapEnd = await this.feed(emulator, offset, to);
      if (gapEnd === undefined) return { emulator, start: mark };
      const next = this.#marks.find((each) => each.offset >= gapEnd && each.offset + MIN_BYTES_AFTER_GAP <= to);
      if (next) {
        emulator.close();
        return this.from(next, { to, background });
      }
      await emulator.forget();
      offset = gapEnd;
    }
  }

  /** Writes output to an emulator, with the resizes among it. Stops early at dropped output, and gives where that ends. */
  async feed(emulator: Emulator, from: number, to: number): Promise<number | undefined> {
    const { bytes, gapEnd } = await this.#read(from, to);
    let written = 0;
    for (const { kind, offset, size } of this.#marks) {
      if (kind !== "resize" || offset < from || offset > (gapEnd ?? to)) continue;
      await emulator.write(bytes.subarray(written, offset - from));
      written = offset - from;
      emulator.resize(size);
    }
    await emulator.write(bytes.subarray(written));
    return gapEnd;
  }

  async #openAt(mark: TerminalMark, background: string | undefined): Promise<Emulator> {
    const emulator = await Emulator.open(mark.size, this.#scrollback);
    if (mark.alternate) {
      await emulator.forget();
      await emulator.write("\x1b[?1049h", { setsModes: false });
    }
    if (background) await emulator.write(background);
    else if (!isBlank(mark)) await emulator.forget();
    await emulator.write(mark.restore);
    return emulator;
  }

  async #read(from: number, to: number): Promise<{ bytes: Buffer; gapEnd: number | undefined }> {
    const pieces: Uint8Array[] = [];
    let gapEnd: number | undefined;
    for await (const item of from < to ? this.#log.read({ cursor: from }) : []) {
      if (item.type === "gap") gapEnd = Math.min(item.cursor, to);
      else pieces.push(item.bytes.subarray(0, item.bytes.length - Math.max(0, item.cursor - to)));
      if (gapEnd !== undefined || item.cursor >= to) break;
    }
    return { bytes: Buffer.concat(pieces), gapEnd };
  }
}
