import type { Probe } from "@lifesign/probe";
import type { JobSettings } from "../files/intent.js";
import type { ReportFile } from "../files/report.js";
import { readStopRequest } from "../files/request.js";
import { readOomKills } from "../oom.js";
import { signalAll } from "../stop-tree.js";
import type { TreeView } from "../tree.js";
import type { Desk } from "./desk.js";
import { captureOutput, type Output } from "./output.js";

export type Exit = { code: number; signal: null } | { code: null; signal: number };
type StopCause = NonNullable<ReportFile["stop"]>["cause"];

/** A command that has started, as its parent sees it. */
export interface Child {
  output: Output;
  tree: TreeView;
  exited: Promise<Exit>;
  /** Signals the command as only its parent safely can, for when its tree cannot be listed. */
  signal(signal: NodeJS.Signals): void;
}

const LONGEST_TIMER_MS = 2 ** 31 - 1;
const POLL_MS = { stopping: 20, keptChildren: 250, unkillable: 1_000 };

/** Owns a started command until its whole tree is gone: captures, times out, stops, and records the end. */
export class Keeping {
  readonly #timeoutAt: number;
  #killAt = Number.POSITIVE_INFINITY;
  #wake: (() => void) | undefined;
  #justReaped = false;

  constructor(
    private readonly probe: Probe,
    private readonly desk: Desk,
    private readonly child: Child,
    private readonly settings: JobSettings,
  ) {
    this.#timeoutAt = performance.now() + (settings.timeoutMs ?? Number.POSITIVE_INFINITY);
  }

  async run(oom?: { counterFile: string | null; killsBefore: number | null }): Promise<void> {
    const { desk, child } = this;
    const drain = captureOutput(child.output, desk.log);
    desk.lifeline.on("data", () => {
      const graceMs = readStopRequest(desk.folder);
      if (graceMs !== undefined) this.stop("request", graceMs);
    });
    void child.exited.then((exit) => {
      desk.report.exit = { ...exit, at: Date.now() };
      const kills = readOomKills(oom?.counterFile ?? null);
      if (kills !== null && oom?.killsBefore != null) desk.report.oomKills = Math.max(0, kills - oom.killsBefore);
      this.#justReaped = true;
      this.#wake?.();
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
      // A command that has just ended by itself was not stopped.
      if (!this.#anyLeft()) return;
      report.stop = { cause, at: Date.now() };
      this.desk.saveIfPossible();
      this.#signalTree("SIGTERM");
    }
    this.#killAt = Math.min(this.#killAt, performance.now() + graceMs);
    this.#wake?.();
  }

  /** Does what is due. False once the job has ended. */
  #step(): boolean {
    if (this.desk.report.exit) {
      const justReaped = this.#justReaped;
      if (!this.#anyLeft()) return false;
      if (justReaped) this.desk.saveIfPossible();
      if (justReaped && !this.settings.keepChildren) this.stop("leftovers");
    }
    if (!this.desk.report.stop && performance.now() >= this.#timeoutAt) this.stop("timeout");
    if (performance.now() >= this.#killAt) this.#signalTree("SIGKILL");
    return true;
  }

  #anyLeft(): boolean {
    // A session's id cannot go to another process while it has a member, so it holds just after its leader's end.
    const tree = this.child.tree.list({ trustSession: this.#justReaped });
    this.#justReaped = false;
    return tree.verdict === "listed" ? tree.members.length > 0 : !this.desk.report.exit;
  }

  #signalTree(signal: NodeJS.Signals): void {
    const tree = this.child.tree.list();
    if (tree.verdict === "listed") signalAll(this.probe, tree.members, signal);
    else if (!this.desk.report.exit) this.child.signal(signal);
  }

  #rest(): Promise<void> {
    const { stop, exit } = this.desk.report;
    const now = performance.now();
    const stopping = now - this.#killAt > POLL_MS.unkillable ? POLL_MS.unkillable : POLL_MS.stopping;
    const running = Math.min(this.#timeoutAt - now, exit ? POLL_MS.keptChildren : LONGEST_TIMER_MS);
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, stop ? stopping : Math.max(running, 1));
      this.#wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}
