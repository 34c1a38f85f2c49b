import { basename, isAbsolute } from "node:path";
import { placeText } from "@lifesign/format";
import type { SessionRecord } from "@lifesign/store";
import { assess, currentSessions } from "./assess.js";
import type { AssessParts } from "./parts.js";
import type { Session } from "./session.js";
import { toSession } from "./session-view.js";

/** What lists and notifications show of an agent, and so what people type to mean it. */
function refsOf(session: Session): (string | null | undefined)[] {
  const { title, branch, pane, project, cwd } = session;
  const folder = project && isAbsolute(project) ? project : cwd;
  return [title, branch, pane?.id, folder && basename(folder), placeText(session)];
}

/** The live agents that have this title, work tree's folder name, branch or pane id, as they are now. */
export async function agentsKnownAs(parts: AssessParts, ref: string): Promise<SessionRecord[]> {
  const stored = currentSessions(parts).list({ live: true });
  const assessed = await assess(
    parts,
    stored.filter(({ details }) => details.agent),
  );
  return assessed
    .filter((one) => !one.record.ending && refsOf(toSession(one)).includes(ref))
    .map(({ record }) => record);
}
