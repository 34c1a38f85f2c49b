/**
 * The scan of the sessions that need another program's answer. It runs in the background, so that a server that hangs
 * does not hold up the local jobs.
 */
export class RemoteScan {
  #underWay: Promise<void> | undefined;
  #found: { warnings: string[]; failure?: unknown } = { warnings: [] };

  get finished(): Promise<void> | undefined {
    return this.#underWay;
  }

  /** Does nothing while one is under way. */
  begin(scan: (warnings: Set<string>) => Promise<void>): void {
    this.#underWay ??= this.#run(scan);
  }

  /** Throws the last scan's failure once. Its warnings last for as long as a remote session lives. */
  take(hasRemoteSessions: () => boolean): string[] {
    const { warnings, failure } = this.#found;
    this.#found = { warnings: warnings.length > 0 && hasRemoteSessions() ? warnings : [] };
    if (failure) throw failure;
    return warnings;
  }

  async #run(scan: (warnings: Set<string>) => Promise<void>): Promise<void> {
    const warnings = new Set<string>();
    try {
      await scan(warnings);
      this.#found = { warnings: [...warnings] };
    } catch (failure) {
      this.#found = { warnings: [], failure };
    }
    this.#underWay = undefined;
  }
}
