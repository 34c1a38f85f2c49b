import { pidSchema } from "@lifesign/internal/identity";
import type { Probe } from "@lifesign/probe";
import { readText } from "../files.js";
import { unknown } from "../program.js";
import { absent, type Sighting, type Source, type Target } from "../source.js";
import { boundProcess, noKnownProcess, sightPid, sightProcess, stopProcess } from "./process.js";

const MAX_BYTES = 64 * 1024;

/** The process that a PID file names. After the first sighting that process is followed, not the file. */
export const pidfile: Source = {
  name: "pidfile",
  local: true,
  look: async (targets, { probe }) => targets.map((target) => sightingOf(target, probe)),
  async stop(target, context) {
    const process = boundProcess(target);
    return process ? stopProcess(process, context) : noKnownProcess(target);
  },
};

function sightingOf(target: Target, probe: Probe): Sighting {
  const what = `the process of ${target.name}`;
  const process = boundProcess(target);
  if (process) return sightProcess(probe, process, what);
  const file = readText(target.name, MAX_BYTES);
  if (file.verdict === "unknown") return file.missing ? absent(file.detail) : file;
  // Some servers, PostgreSQL for one, write more lines after the PID.
  const first =
    file.text
      .trim()
      .split(/[\r\n]/, 1)[0]
      ?.trim() ?? "";
  if (first === "") return absent(`${target.name} is empty`);
  if (!/^\d+$/.test(first) || !pidSchema.safeParse(Number(first)).success) {
    return unknown(`the first line of ${target.name} is not a PID`);
  }
  // A stale file is often left from the run before one that is starting.
  return { ...sightPid(probe, Number(first), file.modifiedAt, what), began: undefined };
}
