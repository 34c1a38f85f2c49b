import type { Probe } from "@lifesign/probe";
import type { JobSettings } from "../files/intent.js";
import type { ReportFile } from "../files/report.js";
import { readStopRequest } from "../files/request.js";
import { stopSignalOf } from "../files/stop-settings.js";
import { type Command, CommandProcesses } from "./command.js";
import type { JobFiles } from "./job-files.js";
import { captureOutput } from "./output.js";

type StopCause = NonNullable<ReportFile["stop"]>["cause"];

const NEVER = Number.POSITIVE_INFINITY;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** A filter such as the `tee` in `exec > >(tee log)` outlives the command by a moment, with its last output. */
const SETTLE_MS = 250;
const POLL_MS = { soonest: 20, latest: 250 };

/** Owns a started command until its whole tree is gone: captures, times out, stops, and records the end. */
export class KeeperLoop {
  readonly #processes: CommandProcesses;
  #termAt: number;
  #killAt = NEVER;
  #changedAt = 0;
  #exitSaved = false;
  /** A stop has asked only the command to end so far. */
  #restAwaitsStop = false;
  #wake: (() => void) | undefined;

  constructor(
    probe: Probe,
    private readonly files: JobFiles,
    private readonly command: Command,
    private readonly settings: JobSettings,
  ) {
    this.#processes = new CommandProcesses(probe, command);
    this.#termAt = performance.now() + (settings.timeoutMs ?? NEVER);
  }

  async run(oomKills: () => number | null = () => null): Promise<void> {
    const { files, command } = this;
    const drain = captureOutput(command.output, files.log);
    files.lifeline.on("data", () => {
      const graceMs = readStopRequest(files.folder);
      if (graceMs !== undefined) this.stop("request", graceMs);
    });
    void command.exited.then((exit) => {
      Object.assign(files.report, { exit: { ...exit, at: Date.now() }, oomKills: oomKills() });
      this.#processes.noteReaped();
      if (!this.settings.keepChildren) this.#termAt = Math.min(this.#termAt, performance.now() + SETTLE_MS);
      this.#noteChange();
    });

    while (this.#step()) await this.#sleep();
    files.report.endedAt = Date.now();
    files.report.outputHeldOpen = (await drain()).heldOpen;
    files.finish();
  }

  /** Begins to stop the tree. The first cause is the one recorded, and a later call can only bring the SIGKILL forward. */
  stop(cause: StopCause, graceMs = this.settings.graceMs): void {
    const { report } = this.files;
    if (report.endedAt !== null) return;
    if (!report.stop) {
      // If the command has exited by itself, the cause is `leftovers` whoever asks, so that its own result stands.
      // At a shutdown the command and its keeper are signalled together, and the command may be the first to act on it.
      const left = cause === "keeper-signal" && !report.exit ? "command" : this.#processes.whatIsLeft();
      if (left === "nothing") return;
      report.stop = { cause: left === "others" && !this.settings.keepChildren ? "leftovers" : cause, at: Date.now() };
      this.files.saveIfPossible();
      const signal = stopSignalOf(this.settings);
      this.#restAwaitsStop = this.settings.stopScope === "main" && this.#processes.signalMain(signal);
      if (!this.#restAwaitsStop) this.#processes.signal(signal);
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
    const { report } = this.files;
    if (report.exit) {
      if (this.#processes.whatIsLeft() === "nothing") return false;
      if (this.#restAwaitsStop) this.#processes.signal(stopSignalOf(this.settings));
      this.#restAwaitsStop = false;
      if (!this.#exitSaved) this.files.saveIfPossible();
      this.#exitSaved = true;
    }
    if (!report.stop && performance.now() >= this.#termAt) this.stop("timeout");
    if (performance.now() >= this.#killAt) this.#processes.signal("SIGKILL");
    return true;
  }

  /** Waits for the next deadline. Only the command's exit is an event, so other processes are polled, with back-off. */
  #sleep(): Promise<void> {
    const { stop, exit } = this.files.report;
    const now = performance.now();
    const { soonest, latest } = POLL_MS;
    const pollMs = Math.min(Math.max((now - this.#changedAt) / 4, soonest), latest);
    const due = (stop ? this.#killAt : this.#termAt) - now;
    const delay = due > 0 ? Math.min(due, exit ? pollMs : LONGEST_TIMER_MS) : pollMs;
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, delay);
      this.#wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}
