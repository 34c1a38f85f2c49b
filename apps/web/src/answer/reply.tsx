import type { Session } from "@lifesign/client";
import { useState } from "preact/hooks";
import { Icon } from "../parts/icon.js";
import { Problem } from "../parts/problem.js";
import { useSend } from "./use-send.js";

/** Gives an agent its next prompt. The daemon refuses it if the agent has meanwhile begun to ask something. */
export function Reply({ session, stale }: { session: Session; stale: boolean }) {
  const { send, busy, problem, dismiss } = useSend(session.id);
  const [text, setText] = useState("");
  const isOff = stale || busy || session.activity === "waiting" || text.trim() === "";
  const submit = async (event: Event) => {
    event.preventDefault();
    if (!isOff && (await send({ text, unlessAsking: true }))) setText((now) => (now === text ? "" : now));
  };
  return (
    <div class="answer reply">
      <form class="answer-controls" onSubmit={submit}>
        <textarea
          class="field"
          rows={Math.min(text.split("\n").length, 6)}
          aria-label="Next prompt"
          placeholder="Next prompt"
          value={text}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
          onKeyDown={(event) => event.key === "Enter" && !event.shiftKey && !event.isComposing && submit(event)}
        />
        <button type="submit" class="button primary" aria-label="Send the prompt" aria-disabled={isOff}>
          <Icon name="send" /> Send
        </button>
      </form>
      {problem && <Problem onDismiss={dismiss}>{problem}</Problem>}
    </div>
  );
}
