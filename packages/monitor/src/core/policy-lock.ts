import { join } from "node:path";
import { isLocked, type Lock, takeLock } from "@lifesign/store";

/** The lock of the one process, usually the daemon, that applies the policies. The kernel frees it when that dies. */
export class PolicyLock {
  readonly #path: string;
  #held: Lock | undefined;

  constructor(home: string) {
    this.#path = join(home, "policies.lock");
  }

  /** Takes the lock, or keeps it. False if another process has it. */
  take(): boolean {
    if (!this.#held?.isCurrent()) {
      this.release();
      this.#held = takeLock(this.#path);
    }
    return this.#held !== undefined;
  }

  /** Whether this process or any other holds it. */
  isHeld(): boolean {
    return this.#held !== undefined || isLocked(this.#path);
  }

  release(): void {
    this.#held?.release();
    this.#held = undefined;
  }
}
