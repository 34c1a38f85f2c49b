/** Runs work that Ctrl-C or SIGTERM should end cleanly. Returns a shell's exit code for the signal, if one came. */
export async function untilInterrupted(work: (signal: AbortSignal) => Promise<void>): Promise<number | undefined> {
  const controller = new AbortController();
  const interrupt = (name: NodeJS.Signals) => controller.abort(name === "SIGINT" ? 130 : 143);
  process.once("SIGINT", interrupt).once("SIGTERM", interrupt);
  try {
    await work(controller.signal);
  } catch (error) {
    if (!controller.signal.aborted) throw error;
  } finally {
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
  }
  return controller.signal.reason as number | undefined;
}
