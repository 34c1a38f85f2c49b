import { Job } from "../job.js";
import { within } from "../waiting.js";

/** @import { Report, Tool } from "../types.js" */

/** How long a tool gets to do the right thing. It is above every tool's default grace. */
export const PATIENCE_MS = 4_000;

/** @type {(tool: Tool, script?: string) => Promise<{ job: Job, id: string, pid: number }>} */
export async function start(tool, script) {
  const job = new Job(script);
  const id = await tool.start(job.file);
  return { job, id, pid: await job.mark("pid") };
}

/** @type {(tool: Tool, script?: string) => Promise<Awaited<ReturnType<typeof start>> & { daemon: number }>} */
export const begin = async (tool, script) => ({ daemon: await tool.startDaemon(), ...(await start(tool, script)) });

/** The tool's report once it has this state or forgets the job, or else when patience runs out. */
export async function settled(/** @type {Tool} */ tool, /** @type {string} */ id, state = "ended") {
  /** @type {Report} */
  let report = { state: "absent", words: "" };
  const look = async () => {
    report = await tool.report(id);
    return report.state === state || report.state === "absent";
  };
  await within(look, PATIENCE_MS, 300);
  return report;
}

/** @param {Report} report */
export function says({ state, words, exitCode }) {
  if (state === "absent") return "forgets the job";
  return `says ${words.toLowerCase()}${typeof exitCode === "number" ? `, exit code ${exitCode}` : ""}`;
}
