// Reaches an agent where it shows: in the terminal of a job, or in a multiplexer's pane.
import {
  type Pane,
  type PaneFailure,
  parsePane,
  readPane,
  readTerminalSettings,
  writeToPane,
} from "@lifesign/sources/panes";
import type { SessionRecord } from "@lifesign/store";
import type { Screen } from "@lifesign/terminal";
import type { Binding } from "../../core/agent-binding.js";
import type { TerminalBackend } from "../../core/backend.js";
import { detail, detailIfReadable } from "../../core/details.js";
import { MonitorError } from "../../core/errors.js";
import { requireForeground, screenProcessOf, shareTerminal } from "../../core/foreground.js";
import type { Parts } from "../../core/parts.js";

type TerminalParts = Parts<"probe" | "env" | "store" | "supervisor" | "until">;
type Place = { binding: Binding } & ({ job: SessionRecord; pane?: undefined } | { job?: undefined; pane: Pane });

/** Loaded on first use, so that commands that do not need it start no later. */
const terminals = () => import("@lifesign/terminal");

function placeOf({ probe, store }: TerminalParts, record: SessionRecord): Place {
  const { id } = record;
  if (record.ending)
    throw new MonitorError("NOT_RUNNING", `Session ${id} has ended, and its terminal is no longer its own.`);
  const binding = detail(record, "agent");
  const process = binding && screenProcessOf(binding);
  if (binding && process && probe.check(process).verdict !== "gone") {
    const job = store.sessions.get(probe.environment(process)?.LIFESIGN_JOB ?? "");
    const hasTerminal = job?.process && detailIfReadable(job, "input") === "terminal";
    if (job?.process && hasTerminal && shareTerminal(probe, process, job.process)) return { binding, job };
    const pane = parsePane(binding.pane);
    if (pane) return { binding, pane };
  }
  const advice = binding?.detached ? ` \`lifesign resume ${id}\` opens it in this terminal.` : "";
  const where = "a job's terminal, or in a pane of tmux, WezTerm, Zellij or kitty";
  throw new MonitorError("NO_TERMINAL", `Session ${id} is not known to be in ${where}.${advice}`);
}

const paneError = (id: string, { verdict, detail }: PaneFailure) =>
  new MonitorError(
    verdict === "unknown" ? "CANNOT_TELL" : "NOT_RUNNING",
    `Cannot reach the pane of session ${id}: ${detail}.`,
  );

async function screenOfPane(parts: TerminalParts, id: string, pane: Pane, binding: Binding): Promise<Screen> {
  const { probe, env } = parts;
  const options = { env, signal: parts.until() };
  const shown = await readPane(probe, pane, options);
  if (shown.verdict !== "read") throw paneError(id, shown);
  const rows = shown.text.split("\n").map((row) => row.replace(/\p{Cc}/gu, "").trimEnd());
  const process = screenProcessOf(binding);
  const path = process && probe.terminal(process)?.path;
  const settings = path ? await readTerminalSettings(path, options) : undefined;
  return {
    text: rows
      .slice(0, rows.findLastIndex(Boolean) + 1)
      .map((row) => `${row}\n`)
      .join(""),
    size:
      settings?.verdict === "read"
        ? settings.size
        : { columns: Math.max(...rows.map(({ length }) => length)), rows: rows.length },
    cursor: shown.cursor ?? { column: 0, row: 0, visible: false },
    alternate: shown.alternate ?? false,
    title: shown.title?.replace(/\p{Cc}/gu, "") || null,
    complete: true,
    offset: 0,
  };
}

export function agentTerminal(parts: TerminalParts): TerminalBackend {
  const { probe, env, supervisor } = parts;
  return {
    async send(record, input, given) {
      const { id } = record;
      const { binding, job, pane } = placeOf(parts, record);
      const mayType = async (part: number) => {
        await requireForeground(parts, { id, binding, root: job ? job.process : pane.root }, part);
        return given.mayType?.(part) ?? true;
      };
      const { sendInput, typeInput } = await terminals();
      const options = { ...given, mayType };
      if (job) return sendInput(supervisor, job.id, input, options);
      const write = async (characters: string) => {
        const failure = await writeToPane(probe, pane, characters, {
          env,
          signal: given.signal,
          timeoutMs: given.timeoutMs,
        });
        if (failure) throw paneError(id, failure);
      };
      return typeInput(write, input, options);
    },
    async screen(record) {
      const { binding, job, pane } = placeOf(parts, record);
      return job ? (await terminals()).readScreen(supervisor, job.id) : screenOfPane(parts, record.id, pane, binding);
    },
    async attach(record, options) {
      const { job } = placeOf(parts, record);
      if (job) return (await terminals()).attach(supervisor, job.id, options);
      throw new MonitorError(
        "NOT_APPLICABLE",
        `Session ${record.id} is in a pane. \`lifesign jump ${record.id}\` goes there.`,
      );
    },
  };
}
