// An open /proc/PID/stat belongs to one process for good, and cannot be read once that has gone. So a process that
// was verified once needs only its state read again, at a fifth of the cost.
import { closeSync, openSync, readSync } from "node:fs";
import { unlessSystemError } from "@lifesign/internal/system-error";
import type { Identity, Liveness } from "../types.js";

const MOST_HELD = 4_096;
/** A smaller batch gains nothing, and is mostly of processes that are about to end. */
const SMALLEST_BATCH = 10;
const UNUSED_AFTER_MS = 120_000;
/** Running, sleeping, in a disk wait, or idle. Any other state gets the whole check. */
const RUNNING_STATES = new Set(Buffer.from("RSDI"));
const CLOSING_PARENTHESIS = ")".charCodeAt(0);

export class HeldProcesses {
  readonly #held = new Map<number, { identity: Identity; file: number; usedAt: number }>();
  /** The name, of up to 64 bytes, and the state come first. Only numbers follow. */
  readonly #line = Buffer.alloc(96);
  #sweptAt = 0;

  constructor(
    private readonly procRoot: string,
    private readonly until: AbortSignal,
  ) {
    until.addEventListener("abort", () => {
      for (const pid of this.#held.keys()) this.#release(pid);
    });
  }

  checkAll(identities: readonly Identity[], check: (identity: Identity) => Liveness): Liveness[] {
    const now = performance.now();
    const mayHold = identities.length >= SMALLEST_BATCH && !this.until.aborted;
    const answers = identities.map((identity): Liveness => {
      if (this.#stillRuns(identity, now)) return { verdict: "alive", paused: false, verified: true };
      const hasRoom = mayHold && this.#held.size < MOST_HELD && !this.#held.has(identity.pid);
      return hasRoom ? this.#checkAndHold(identity, check, now) : check(identity);
    });
    if (now - this.#sweptAt > UNUSED_AFTER_MS) {
      this.#sweptAt = now;
      for (const [pid, { usedAt }] of this.#held) if (now - usedAt > UNUSED_AFTER_MS) this.#release(pid);
    }
    return answers;
  }

  #stillRuns({ pid, start, host, boot, pidNamespace }: Identity, now: number): boolean {
    const held = this.#held.get(pid);
    if (held?.identity.start !== start) return false;
    const { identity, file } = held;
    if (identity.host !== host || identity.boot !== boot || identity.pidNamespace !== pidNamespace) return false;
    const line = this.#line;
    const length = unlessSystemError(() => readSync(file, line, 0, line.length, 0)) ?? 0;
    const state = length === line.length ? line[line.lastIndexOf(CLOSING_PARENTHESIS) + 2] : undefined;
    held.usedAt = now;
    if (state !== undefined && RUNNING_STATES.has(state)) return true;
    this.#release(pid);
    return false;
  }

  /** The file is opened first: if the process still has the PID afterwards, the file is that process's. */
  #checkAndHold(identity: Identity, check: (identity: Identity) => Liveness, now: number): Liveness {
    const file = unlessSystemError(() => openSync(`${this.procRoot}/${identity.pid}/stat`, "r"));
    const answer = check(identity);
    if (file === undefined) return answer;
    if (answer.verdict !== "alive" || !answer.verified || answer.paused) closeSync(file);
    else this.#held.set(identity.pid, { identity: { ...identity }, file, usedAt: now });
    return answer;
  }

  #release(pid: number): void {
    const held = this.#held.get(pid);
    if (held) closeSync(held.file);
    this.#held.delete(pid);
  }
}
