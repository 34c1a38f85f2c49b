// The model's own view of processes. It shares no code with the product.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

export const HANG_MS = 120_000;

/** The monotonic clock in milliseconds, which all processes share. */
export const now = () => Number(process.hrtime.bigint()) / 1e6;

export function readOr(path: string, fallback: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch (error) {
    if (["ENOENT", "ESRCH"].includes((error as NodeJS.ErrnoException).code ?? "")) return fallback;
    throw error;
  }
}

const statOf = (pid: number) => (readOr(`/proc/${pid}/stat`, "").split(") ").at(-1) ?? "").split(" ");

export class Process {
  private constructor(
    readonly pid: number,
    private readonly start: string,
  ) {}

  /** The process that has this PID now, if any. */
  static at(pid: number): Process | undefined {
    const start = statOf(pid)[19];
    return pid > 1 && start ? new Process(pid, start) : undefined;
  }

  /** The kernel's letter for its state, or undefined once it has ended. */
  get state(): string | undefined {
    const stat = statOf(this.pid);
    // A main thread can be a zombie while its other threads still run.
    const ended = stat[0] === "X" || (stat[0] === "Z" && Number(stat[17]) <= 1);
    return stat[19] === this.start && !ended ? stat[0] : undefined;
  }

  signal(signal: NodeJS.Signals): void {
    try {
      if (this.state) process.kill(this.pid, signal);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ESRCH") throw error;
    }
  }
}

export async function until<T>(what: string, check: () => T | Promise<T | false> | undefined | false): Promise<T> {
  for (const deadline = now() + HANG_MS; now() < deadline; await sleep(3)) {
    const value = await check();
    if (value) return value;
  }
  throw new Error(`Timed out waiting for ${what}.`);
}
