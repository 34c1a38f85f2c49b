import { exitCodeOfError, gravestExitCode } from "./exit.js";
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

  exitCode(): number {
    return gravestExitCode(this.failed.map(({ code }) => exitCodeOfError(code)));
  }
}
