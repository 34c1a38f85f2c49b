import { EXIT, exitCodeOfError } from "./exit.js";
import { tell } from "./output.js";

/** One command's work on several sessions. As with `rm` and `kill`, one that is refused does not hold up the others. */
export class Batch<Result> {
  readonly done: Result[] = [];
  readonly failed: { ref: string; code: string; message: string }[] = [];

  constructor(private readonly act: (ref: string) => Promise<Result>) {}

  async take(ref: string): Promise<void> {
    try {
      this.done.push(await this.act(ref));
    } catch (error) {
      if (!(error instanceof Error && "code" in error)) throw error;
      this.failed.push({ ref, code: String(error.code), message: error.message });
      tell(error.message);
    }
  }

  /** The gravest of the refusals' exit codes and the given ones. A failure outranks a doubt. */
  exitCode(others: readonly number[] = []): number {
    const codes = [...this.failed.map(({ code }) => exitCodeOfError(code)), ...others];
    return [EXIT.failed, EXIT.usage, EXIT.cannotTell].find((code) => codes.includes(code)) ?? EXIT.done;
  }
}
