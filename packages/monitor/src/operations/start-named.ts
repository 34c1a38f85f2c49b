// Starts a job whose name a live session may hold, in its own project or in another.
import { projectNames } from "@lifesign/internal/project-names";
import type { SessionRecord } from "@lifesign/store";
import { assess, assessOne } from "../core/assess.js";
import { otherProjectOf } from "../core/caller.js";
import type { Parts, ResolveParts } from "../core/parts.js";
import type { Policy } from "../core/policy.js";
import type { RunOptions } from "../core/run-options.js";
import type { Session } from "../core/session.js";
import { toSession } from "../core/session-view.js";
import { requireHolderReady } from "./holder-ready.js";
import { NameHeldError } from "./names.js";
import { type StartRequest, start } from "./start.js";

type StartParts = ResolveParts & Parts<"home" | "retention" | "supervisor" | "requireWritable" | "until">;

export interface NamedStart extends StartRequest {
  asked: RunOptions;
  name: string;
  /** The job's project or, if it has none, its folder. */
  project: string;
  policy: Policy;
}

/** Starts the job under the first of its project's names that is free, unless its own project holds one of them. */
async function startPerProject(parts: StartParts, request: NamedStart): Promise<Session> {
  const { name, project } = request;
  const { sessions } = parts.store;
  const names = projectNames(name, project);
  const isOwn = (record: SessionRecord) => otherProjectOf(record, project) === undefined;
  const ownHolders = () => [
    ...names.flatMap((name) => sessions.list({ live: true, name })).filter(isOwn),
    // A service's suffix is made from the path of its file.
    ...sessions.list({ live: true, project }).filter((record) => record.name?.startsWith(`${names[1]}-`)),
  ];
  const refuseOwnHolder = () => {
    const [holder] = ownHolders();
    if (holder) throw new NameHeldError(holder);
  };
  await assess(parts, ownHolders(), { mustSave: true });
  refuseOwnHolder();
  let refusal: unknown;
  for (const name of names) {
    try {
      // `onRecord` settles a race with a caller of the same project that has chosen another of the names.
      return await start(parts, { ...request, job: { ...request.job, name }, onRecord: refuseOwnHolder });
    } catch (error) {
      if (!(error instanceof NameHeldError) || isOwn(error.holder)) throw error;
      refusal = error;
    }
  }
  throw refusal;
}

export async function startNamed(parts: StartParts, request: NamedStart): Promise<Session> {
  const { asked, name, project, policy } = request;
  try {
    return await (asked.perProject ? startPerProject(parts, request) : start(parts, request));
  } catch (error) {
    if (!(error instanceof NameHeldError)) throw error;
    const { holder } = error;
    const otherProject = otherProjectOf(holder, project);
    if (!asked.ifNotRunning || (asked.perProject && otherProject)) throw new NameHeldError(holder, otherProject);
    // The port that was just chosen is not the holder's, whose own checks stand in.
    if (policy.ready && asked.port !== "auto") await requireHolderReady(parts, holder, policy.ready, otherProject);
    if (otherProject) parts.caller?.onOtherProject?.({ ref: name, id: holder.id, project: otherProject });
    return toSession(await assessOne(parts, holder.id));
  }
}
