import { spawn } from "node:child_process";
import { once } from "node:events";
import { exactSpawn } from "@lifesign/internal/windows-command";
import { EXIT } from "./exit.js";

/** Hands the terminal to another program until it ends. Gives lifesign's own exit code for how that went. */
export async function runInForeground(argv: string[], options: { cwd?: string; env?: NodeJS.ProcessEnv } = {}) {
  const exact = exactSpawn(argv, options);
  const child = spawn(exact.file, exact.args, { ...options, ...exact.options, stdio: "inherit" });
  // The terminal sends these to both of us, and they are the other program's to handle.
  const ignore = () => undefined;
  const passOn = () => child.kill("SIGTERM");
  process.on("SIGINT", ignore).on("SIGQUIT", ignore).on("SIGTERM", passOn);
  try {
    const [code] = await once(child, "exit");
    return code === 0 ? EXIT.done : EXIT.failed;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw Object.assign(new Error(`Cannot start ${argv[0]}: ${code === "ENOENT" ? "it is not on the PATH" : code}.`), {
      code,
    });
  } finally {
    process.off("SIGINT", ignore).off("SIGQUIT", ignore).off("SIGTERM", passOn);
  }
}
