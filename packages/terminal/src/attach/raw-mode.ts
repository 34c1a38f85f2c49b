import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import type { Socket } from "node:net";
import type { ReadStream, WriteStream } from "node:tty";
import { TerminalError } from "../errors.js";

/**
 * Runs beside the viewer, and acts only if that is killed. Its input is a pipe from the viewer, with a line for each
 * change in what would undo the job's modes, and its output is the terminal. It leaves the terminal's settings alone if
 * a shell has changed them by then.
 */
const GUARD = `raw=$(stty -g <&3)
while IFS= read -r line; do undo=$line; done
printf '%s\\r\\n' "$undo" >&3
[ "$(stty -g <&3)" = "$raw" ] && stty "$1" <&3`;

/** Windows has neither stty nor a shell for the guard. There the shell sets the console's modes again at its prompt. */
const HAS_STTY = process.platform !== "win32";

/** Keeps a terminal in raw mode, and sees that it leaves raw mode even if this process is killed. */
export class RawMode {
  readonly #input: ReadStream;
  readonly #output: WriteStream;
  readonly #wasRaw: boolean;
  readonly #guard: ChildProcess | undefined;

  constructor(input: ReadStream, output: WriteStream) {
    this.#input = input;
    this.#output = output;
    this.#wasRaw = input.isRaw;
    const settings = HAS_STTY ? this.#stty("-g") : undefined;
    this.enter();
    if (settings === undefined) return;
    // In a session of its own, it outlives a signal to the viewer's whole process group.
    this.#guard = spawn("sh", ["-c", GUARD, "lifesign-attach-guard", settings], {
      stdio: ["pipe", "ignore", "ignore", output],
      detached: true,
    });
    // Without its guard, a viewer still restores the terminal on every exit but a kill.
    this.#guard.on("error", () => undefined).unref();
    (this.#guard.stdin as Socket | null)?.on("error", () => undefined).unref();
  }

  /** Call it again after this process was suspended, since the shell has then changed the terminal's settings. */
  enter(): void {
    this.#input.setRawMode(false).setRawMode(true);
    // Node's raw mode still adds a carriage return to each line feed, which programs also use to move straight down.
    if (HAS_STTY) this.#stty("-opost");
  }

  /** Sets what the guard writes to the terminal if this process is killed. */
  onKill(undo: string): void {
    this.#guard?.stdin?.write(`${undo}\n`);
  }

  leave(): void {
    this.#guard?.kill("SIGKILL");
    this.#input.setRawMode(false).setRawMode(this.#wasRaw);
  }

  #stty(argument: string): string {
    const { status, stdout, stderr, error } = spawnSync("stty", [argument], { stdio: [this.#output, "pipe", "pipe"] });
    if (status === 0) return stdout.toString().trim();
    const why = error?.message ?? stderr.toString().trim();
    throw new TerminalError("NOT_A_TERMINAL", `Cannot set up the terminal with stty (${why}).`, { cause: error });
  }
}
