import type { Probe } from "@lifesign/probe";
import type { JobSettings } from "../files/intent.js";
import type { ReportFile } from "../files/report.js";
import { readStopRequest } from "../files/request.js";
import { type Command, Processes } from "./command.js";
import type { Desk } from "./desk.js";
import { captureOutput } from "./output.js";

type StopCause = NonNullable<ReportFile["stop"]>["cause"];

const NEVER = Number.POSITIVE_INFINITY;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** A filter such as the `tee` in `exec > >(tee log)` outlives the command by a moment, with its last output. */
const SETTLE_MS = 250;
const LOOK_AGAIN_MS = { soonest: 20, latest: 250 };

/** Owns a started command until its whole tree is gone: captures, times out, stops, and records the end. */
export class Keeping {
  readonly #processes: Processes;
  #termAt: number;
  #killAt = NEVER;
  #changedAt = 0;
  #exitSaved = false;
  #wake: (() => void) | undefined;

  constructor(
    probe: Probe,
    private readonly desk: Desk,
    private readonly command: Command,
    private readonly settings: JobSettings,
  ) {
    this.#processes = new Processes(probe, command);
    this.#termAt = performance.now() + (settings.timeoutMs ?? NEVER);
  }

  async run(oomKills: () => number | null = () => null): Promise<void> {
    const { desk, command } = this;
    const drain = captureOutput(command.output, desk.log);
    desk.lifeline.on("data", () => {
      const graceMs = readStopRequest(desk.folder);
      if (graceMs !== undefined) this.stop("request", graceMs);
    });
    void command.exited.then((exit) => {
      Object.assign(desk.report, { exit: { ...exit, at: Date.now() }, oomKills: oomKills() });
      this.#processes.noteReaped();
      if (!this.settings.keepChildren) this.#termAt = Math.min(this.#termAt, performance.now() + SETTLE_MS);
      this.#noteChange();
    });

    while (this.#step()) await this.#rest();
    desk.report.endedAt = Date.now();
    desk.report.outputHeldOpen = (await drain()).heldOpen;
    desk.finish();
  }

  /** The first cause stands. A later call can only bring the SIGKILL forward. */
  stop(cause: StopCause, graceMs = this.settings.graceMs): void {
    const { report } = this.desk;
    if (report.endedAt !== null) return;
    if (!report.stop) {
      // A command that has ended by itself was not stopped, whatever hurries its leftovers.
      const left = this.#processes.whatIsLeft();
      if (left === "nothing") return;
      report.stop = { cause: left === "others" && !this.settings.keepChildren ? "leftovers" : cause, at: Date.now() };
      this.desk.saveIfPossible();
      this.#processes.signal("SIGTERM");
    }
    this.#killAt = Math.min(this.#killAt, performance.now() + graceMs);
    this.#noteChange();
  }

  #noteChange(): void {
    this.#changedAt = performance.now();
    this.#wake?.();
  }

  /** Does what is due. False once the job has ended. */
  #step(): boolean {
    const { report } = this.desk;
    if (report.exit) {
      if (this.#processes.whatIsLeft() === "nothing") return false;
      if (!this.#exitSaved) this.desk.saveIfPossible();
      this.#exitSaved = true;
    }
    if (!report.stop && performance.now() >= this.#termAt) this.stop("timeout");
    if (performance.now() >= this.#killAt) this.#processes.signal("SIGKILL");
    return true;
  }

  /** Only the command's own end is announced. The others are looked for, less often the longer they take. */
  #rest(): Promise<void> {
    const { stop, exit } = this.desk.report;
    const now = performance.now();
    const { soonest, latest } = LOOK_AGAIN_MS;
    const lookAgain = Math.min(Math.max((now - this.#changedAt) / 4, soonest), latest);
    const due = (stop ? this.#killAt : this.#termAt) - now;
    const delay = due > 0 ? Math.min(due, exit ? lookAgain : LONGEST_TIMER_MS) : lookAgain;
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, delay);
      this.#wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}
