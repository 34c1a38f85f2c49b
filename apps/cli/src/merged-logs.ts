// `lifesign logs` for several sessions, a project or a queue, and for one job across its restarts.
import type { LogSelection, MergedItem, MergeOptions, Monitor, Session } from "@lifesign/monitor";
import { projectOf } from "@lifesign/monitor";
import { projectFolder } from "@lifesign/project";
import { untilInterrupted } from "./interrupt.js";
import { projectNamed } from "./open.js";
import { jsonText, printLines, tell } from "./output.js";
import { itemText, namePrefixes } from "./present/merged.js";
import { summary } from "./present/status.js";
import { paint, usesColour } from "./present/text.js";

export interface MergeFlags extends Pick<MergeOptions, "stream" | "tail" | "since" | "grep" | "onIncomplete"> {
  project?: string;
  queue?: string;
  follow?: boolean;
  followName?: boolean;
  json?: boolean;
  timestamps?: boolean;
}

function selectionOf(refs: string[], { project, queue }: MergeFlags): LogSelection {
  if (refs.length > 0) return { refs };
  if (project !== undefined || queue !== undefined) return { project: projectNamed(project), queue };
  return { project: projectOf(".") ?? projectFolder() ?? projectNamed(".") };
}

/** A service may be down for a while, as during `up`, and a project may gain one at any time. */
async function followMode(monitor: Monitor, refs: string[], flags: MergeFlags): Promise<MergeOptions["follow"]> {
  if (flags.followName) return "forever";
  if (!flags.follow) return false;
  if (refs.length === 0) return flags.queue === undefined ? "forever" : true;
  for (const ref of refs) if ((await monitor.get(ref)).tags?.service) return "forever";
  return true;
}

/** Within one project, `web@FOLDER` is just `web`. */
function nameOf({ id, name, tags }: Session, { project }: LogSelection): string {
  return (project !== undefined && tags?.service && name?.includes("@") ? name.split("@")[0] : name) ?? id;
}

export async function printMergedLogs(monitor: Monitor, refs: string[], flags: MergeFlags): Promise<void> {
  const { stream, tail, since, grep, json, timestamps, onIncomplete } = flags;
  const selection = selectionOf(refs, flags);
  const follow = await followMode(monitor, refs, flags);
  let prefixOf = namePrefixes([]);

  function onSelected(sessions: Session[]): void {
    prefixOf = namePrefixes(sessions.map((session) => nameOf(session, selection)));
    if (sessions.length > 0 || json) return;
    const place = selection.queue === undefined ? `The project ${selection.project}` : `The queue "${selection.queue}"`;
    tell(`${place} has no live or recent jobs.${follow === "forever" ? " Waiting for one." : ""}`);
  }

  function asJson({ source, ...item }: MergedItem): string[] {
    const added = item.type === "line" ? { time: new Date(item.time).toISOString() } : {};
    const session = item.type === "ended" ? source : undefined;
    return [jsonText({ ...item, ...added, sessionId: source.id, name: nameOf(source, selection), session })];
  }

  function asText(item: MergedItem): string[] {
    // The output of one job is printed as it is, so notes on it go to standard error.
    if (item.type === "ended" && refs.length === 1) {
      tell(summary(item.source));
      return [];
    }
    const prefix = refs.length === 1 ? "" : `${prefixOf(nameOf(item.source, selection))} `;
    const time = timestamps && item.type === "line" ? `${paint(new Date(item.time).toISOString(), "dim")} ` : "";
    return [prefix + time + itemText(item.type === "ended" ? { type: "ended", session: item.source } : item)];
  }

  const print = (batch: MergedItem[]) => printLines(batch.flatMap(json ? asJson : asText));
  const options = { stream, tail, since, grep, follow, colour: !json && usesColour(), onSelected, onIncomplete };
  const interrupted = await untilInterrupted((signal) => monitor.mergeLogs(selection, print, { ...options, signal }));
  if (interrupted !== undefined) process.exitCode = interrupted;
}
