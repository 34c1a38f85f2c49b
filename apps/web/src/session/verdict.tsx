import type { Session } from "@lifesign/client";
import { commandInFolder, rowTitle } from "@lifesign/format";
import { ActionButtons } from "../actions/action-buttons.js";
import type { Freshness } from "../live/use-polled.js";
import { Copyable } from "../parts/copyable.js";
import { Status } from "../parts/status.js";
import { formatTime } from "../words/text.js";

/** An agent finds its conversations by folder, so the command has to run in the session's own. */
function resumeLine(resume: string[], cwd: string | null): string {
  return commandInFolder(resume, cwd);
}

/** The head of a session's page: which it is, how it stands and why, and what can be done. */
export function Verdict({ session, freshness }: { session: Session; freshness: Freshness }) {
  const { id, state, reason, prompt, resume, cwd } = session;
  const said = session.activity !== "waiting" && session.lastMessage;
  const past = freshness.stale && state !== "ended";
  return (
    <section class="verdict" aria-label="Verdict">
      <div class="verdict-head">
        <h1>{rowTitle(session)}</h1>
        <code>{id}</code>
        <ActionButtons session={session} disabled={freshness.stale} />
      </div>
      <p class="verdict-line">
        <Status session={session} freshness={freshness} />{" "}
        <span>{past ? `At ${formatTime(freshness.asOf, freshness.now)}: ${reason}` : reason}</span>
      </p>
      {prompt && <blockquote title={prompt}>{prompt}</blockquote>}
      {said && <p class="verdict-said" title={said}>{`said: ${said}`}</p>}
      {resume && (
        <div class="resume">
          <h2>Resume the conversation</h2>
          <Copyable text={resumeLine(resume, cwd)} what="the resume command" />
        </div>
      )}
    </section>
  );
}
