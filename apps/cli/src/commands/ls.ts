import { fstatSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { latestRuns, needsAttention } from "@lifesign/format";
import { OUTCOMES } from "@lifesign/internal/outcomes";
import type { ListFilter, Listing, Monitor, Session, SessionKind, State } from "@lifesign/monitor";
import { Option } from "commander";
import { command, jsonOption, onOption, ownerOption, projectOption, queueOption } from "../command.js";
import { untilInterrupted } from "../interrupt.js";
import { projectHint, projectNamed, repositoryNamed, withMonitor } from "../open.js";
import { jsonText, printJson, printLines, tell } from "../output.js";
import { someOf } from "../parse.js";
import { onOwnScreen } from "../present/screen.js";
import { sessionTable } from "../present/sessions.js";
import { canRedraw, count, terminalWidth, visible } from "../present/text.js";
import { cutToWidth } from "../present/width.js";
import { isTerminal } from "../stdio.js";

const STATES: State[] = ["queued", "starting", "running", "paused", "stopping", "ended", "unknown"];
const ACTIVITIES = ["waiting", "done", "working", "idle", "unknown"] as const;
const KINDS: SessionKind[] = ["job", "agent", "tracked"];
const REPEAT_MS = 2_000;
const LEAST_ENDED = 3;
/** The header, a note, the shell's prompts and a line to spare. */
const OTHER_LINES = 5;
/** A look at a cluster reads its whole list. */
const watchEveryMs = ({ on }: ListFilter) => (on ? 2_000 : 500);

interface Flags {
  all?: boolean;
  state?: ListFilter["states"];
  activity?: ListFilter["activities"];
  repository?: string;
  kind?: SessionKind;
  on?: "nomad";
  project?: string;
  owner?: string;
  queue?: string;
  wide?: boolean;
  watch?: boolean;
  json?: boolean;
}

export const ls = () =>
  command("ls", "list live and recently ended sessions", [
    "ls",
    "ls --state running,paused --project .",
    "ls --all --state failed,killed --json",
    "ls --activity waiting --repository .",
    "ls --watch",
  ])
    .option("-a, --all", "include every ended session that is kept")
    .option(
      "--state <states>",
      `only these, comma-separated: ${STATES.join(", ")}; outcomes, such as failed; or open-failure`,
      someOf([...STATES, ...OUTCOMES, "open-failure"]),
    )
    .option("--activity <activities>", `only these, comma-separated: ${ACTIVITIES.join(", ")}`, someOf(ACTIVITIES))
    .addOption(new Option("--kind <kind>", "only this kind").choices(KINDS))
    .addOption(projectOption("only this project; . is the current one"))
    .option("--repository <path>", "only this git repository, with all its work trees; . is the current one")
    .addOption(ownerOption("only this owner's"))
    .addOption(queueOption("only this queue's jobs"))
    .addOption(onOption("lifesign's jobs in the cluster of NOMAD_ADDR or the settings instead, whoever submitted them"))
    .option("--wide", "add the CPU use, memory and ports of each session's whole tree, and agents' tokens and cost")
    .option("-w, --watch", "keep the list up to date until Ctrl-C")
    .addOption(jsonOption())
    .action(({ all, state, kind, owner, queue, ...flags }: Flags) =>
      withMonitor(async (monitor) => {
        const filter = {
          all,
          states: state,
          activities: flags.activity,
          repository: repositoryNamed(flags.repository),
          kind,
          owner,
          queue,
          on: flags.on,
          project: projectNamed(flags.project),
        };
        const look = () => (flags.wide ? listWide(monitor, filter) : monitor.list(filter));
        if (!flags.watch) return print(await look(), filter, flags.json);
        await untilInterrupted((signal) =>
          canRedraw() && !flags.json
            ? watchInPlace(look, filter, signal)
            : watchChanges(look, filter, flags.json, signal),
        );
      }),
    );

type Look = () => Promise<Listing>;

async function listWide(monitor: Monitor, filter: ListFilter): Promise<Listing> {
  const measured = await monitor.resources();
  const { sessions, warnings } = await monitor.list(filter);
  const resourcesOf = ({ id, state }: Session) => (state === "ended" ? null : (measured[id] ?? null));
  const counted = await monitor.withTokenUsage(sessions);
  return { sessions: counted.map((session) => ({ ...session, resources: resourcesOf(session) })), warnings };
}

function emptyHint({ all, on, ...narrowing }: ListFilter): string {
  if (Object.values(narrowing).some(Boolean)) return `No sessions match.${projectHint(narrowing.project)}`;
  if (on) return "The cluster has no jobs of lifesign's. Start one with `lifesign run --on nomad -- COMMAND`.";
  return `No ${all ? "" : "live or recent "}sessions. Start one with \`lifesign run -- COMMAND\`.`;
}

/** A job that keeps restarting would fill the table, so its latest run stands for it unless more was asked for. */
function forTable({ sessions, warnings }: Listing, { all, states }: ListFilter): Listing {
  if (all || states) return { sessions, warnings };
  const latest = latestRuns(sessions);
  const earlier = sessions.length - latest.length;
  const note = `Not shown: ${count(earlier, "earlier run")} of restarted jobs. --all lists every run.`;
  return { sessions: latest, warnings: earlier > 0 ? [note, ...warnings] : warnings };
}

/** What needs a person comes first, and would scroll off a terminal behind a day's ended sessions. */
function forScreen({ sessions, warnings }: Listing, { all, states }: ListFilter): Listing {
  const rows = (isTerminal() && process.stdout.rows) || Number.POSITIVE_INFINITY;
  const alwaysShown = sessions.filter((session) => session.state !== "ended" || needsAttention(session)).length;
  const room = Math.max(alwaysShown + LEAST_ENDED, rows - warnings.length - OTHER_LINES);
  if (all || states || sessions.length <= room) return { sessions, warnings };
  const note = `Not shown: ${count(sessions.length - room, "older ended session")}. --all lists them.`;
  return { sessions: sessions.slice(0, room), warnings: [note, ...warnings] };
}

async function print(listing: Listing, filter: ListFilter, json?: boolean): Promise<void> {
  if (json) return printJson(listing);
  const { sessions, warnings } = forScreen(forTable(listing, filter), filter);
  if (sessions.length > 0) await printLines(sessionTable(sessions));
  else tell(emptyHint(filter));
  tell(...warnings);
}

/** For a pipe or a file: the whole list again whenever it changes. */
async function watchChanges(look: Look, filter: ListFilter, json: boolean | undefined, signal: AbortSignal) {
  // Only a write shows that a pipe's reader has gone, so a pipe also gets a list that has not changed.
  const repeatMs = fstatSync(1).isFile() ? Number.POSITIVE_INFINITY : REPEAT_MS;
  for (let last = { text: "", at: 0 }; ; await sleep(watchEveryMs(filter), undefined, { signal })) {
    const listing = await look();
    const text = jsonText(listing);
    const changed = text !== last.text;
    if (!changed && performance.now() - last.at < repeatMs) continue;
    last = { text, at: performance.now() };
    if (json) await printLines([text]);
    else {
      const { sessions, warnings } = forTable(listing, filter);
      await printLines([...(sessions.length > 0 ? sessionTable(sessions) : []), ""]);
      if (changed) tell(...(sessions.length > 0 ? [] : [emptyHint(filter)]), ...warnings);
    }
  }
}

async function watchInPlace(look: Look, filter: ListFilter, signal: AbortSignal) {
  await onOwnScreen(async (draw) => {
    for (; ; await sleep(watchEveryMs(filter), undefined, { signal })) {
      const { sessions, warnings } = forTable(await look(), filter);
      const room = Math.max(1, (process.stdout.rows || 24) - warnings.length - 2);
      const hidden = sessions.length > room ? [`and ${count(sessions.length - room, "more session")}`] : [];
      const table = sessions.length > 0 ? sessionTable(sessions.slice(0, room)) : [];
      const notes = [...(table.length > 0 ? hidden : [emptyHint(filter)]), ...warnings];
      await draw([...table, ...notes.map((note) => cutToWidth(visible(note), terminalWidth()))]);
    }
  });
}
