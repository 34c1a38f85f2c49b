import type { Session } from "@lifesign/client";
import { askingText } from "@lifesign/format";
import { Answer } from "../answer/answer.js";
import { InputNotice } from "../answer/input-notice.js";

/** What a session asks, and the controls that answer it. The style sheet hides it while it is empty. */
export function Question({ session, stale }: { session: Session; stale: boolean }) {
  const waits = session.activity === "waiting";
  return (
    <div class="question card">
      {waits && <p class="question-text">{askingText(session) ?? "It has not said what it asks."}</p>}
      <Answer session={session} stale={stale} />
      {waits && <InputNotice />}
    </div>
  );
}
