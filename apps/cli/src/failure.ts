import { CommanderError } from "commander";
import { EXIT, exitCodeOfError } from "./exit.js";
import { printJson, tell } from "./output.js";
import { hasOutput, writeError } from "./stdio.js";
import { withoutCommandersPrefix } from "./usage.js";

function messageOf(error: Error & { code: unknown; syscall?: unknown }): string {
  const { code, syscall, message, cause } = error;
  if (syscall === "uv_cwd") return "The current folder no longer exists. Change to another one.";
  // A bare error of the file system names a path, but not what to do about it.
  const isBareFileError = syscall && !["advice", "address", "spawnargs"].some((key) => key in error);
  if (isBareFileError) return `${message}. \`lifesign doctor\` checks the state folder.`;
  if (code === "STORE_UNAVAILABLE" && cause instanceof Error && "syscall" in cause)
    return `${message} \`lifesign doctor\` does that.`;
  return code === "STORE_DAMAGED" ? `${message} \`lifesign doctor --repair\` does that.` : message;
}

/** The code and the message of a failure. Commander has printed its own, and so has the stack of a bug. */
function tellFailure(error: unknown): { code: string; message: string } {
  if (error instanceof CommanderError)
    return { code: "INVALID_OPTION", message: withoutCommandersPrefix(error.message) };
  // Every failure that is foreseen has a code. Any other is a bug, and its stack is the useful part.
  if (!(error instanceof Error && "code" in error)) {
    console.error(error);
    return { code: "INTERNAL", message: String(error) };
  }
  const message = messageOf(error);
  tell(message);
  // The last output of a job that was not ready. It is text that has been through the log's decoder.
  if ("lastLines" in error && Array.isArray(error.lastLines))
    writeError(error.lastLines.map((line) => `  ${line}\n`).join(""));
  return { code: String(error.code), message };
}

/** Says why a command failed, and gives its exit code. With `json`, a command that has printed nothing prints that too. */
export async function reportFailure(error: unknown, json: boolean): Promise<number> {
  if (error instanceof CommanderError && error.exitCode === 0) return EXIT.done;
  const failure = tellFailure(error);
  if (json && !hasOutput()) await printJson({ error: failure });
  return exitCodeOfError(failure.code);
}
