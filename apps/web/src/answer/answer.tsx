import type { InputRequest, Session } from "@lifesign/client";
import { asksForSecret } from "@lifesign/format";
import { useEffect, useState } from "preact/hooks";
import { Link, toSession } from "../app/route.js";
import { Icon } from "../parts/icon.js";
import { Problem } from "../parts/problem.js";
import { useInputRight } from "./input-right.js";
import { useHasTerminal } from "./use-has-terminal.js";
import { useSend } from "./use-send.js";

/** A press this soon after a question appeared was meant for what was there before. */
const SETTLE_MS = 600;

interface Props {
  session: Session;
  stale: boolean;
}

/** The controls that answer a waiting session, if this browser may type. A failure outlasts its question. */
export function Answer({ session, stale }: Props) {
  const { send, busy, problem, dismiss } = useSend(session.id);
  const mayType = useInputRight() === "held";
  const token = mayType && session.askingToken;
  if (!token && !problem) return null;
  return (
    <div class="answer">
      {token && <Controls session={session} token={token} disabled={stale || busy} send={send} />}
      {problem && <Problem onDismiss={dismiss}>{problem}</Problem>}
    </div>
  );
}

interface ControlsProps {
  session: Session;
  /** The token of the question that is shown. The daemon refuses it once the session asks anything else. */
  token: string;
  disabled: boolean;
  send: (input: InputRequest) => Promise<boolean>;
}

function Controls({ session, token, disabled, send }: ControlsProps) {
  const { agent, askingKind } = session;
  const hasTerminal = useHasTerminal(session);
  /** What has been typed, with the token of the question for which it was begun. */
  const [draft, setDraft] = useState<{ text: string; token: string }>();
  /** The question that has been in sight for long enough, and has had no answer yet. */
  const [openToken, setOpenToken] = useState<string>();

  useEffect(() => {
    const timer = setTimeout(() => setOpenToken(token), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [token]);

  if (hasTerminal === false) return <p class="quiet">Answer it where it runs. lifesign cannot reach its terminal.</p>;
  const isOff = disabled || openToken !== token;
  const answer = async (input: InputRequest) => {
    if (isOff) return;
    const ifAsking = draft?.token ?? token;
    const sent = await send({ ...input, ifAsking });
    if (sent) setOpenToken((open) => (open === ifAsking ? undefined : open));
    // After a refusal the person has been told, so a second try is meant for the question that is shown now.
    setDraft(sent ? undefined : draft && { ...draft, token });
  };
  const isApproval = Boolean(agent && askingKind && askingKind !== "question");
  const label = agent ? "Number of the choice" : "Your answer";

  return (
    <form
      class="answer-controls"
      onSubmit={(event) => {
        event.preventDefault();
        // An Enter alone would take whichever choice an agent's menu has selected.
        if (isApproval || draft || !agent) void answer({ text: isApproval ? "yes" : (draft?.text ?? "") });
      }}
    >
      {!isApproval && (
        <input
          class="field"
          {...(asksForSecret(session) ? { type: "password" } : { type: "text" })}
          aria-label={label}
          placeholder={label}
          inputMode={agent ? "numeric" : undefined}
          enterKeyHint="send"
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          value={draft?.text ?? ""}
          onInput={({ currentTarget: { value } }) =>
            setDraft(value ? { text: value, token: draft?.token ?? token } : undefined)
          }
        />
      )}
      <button type="submit" class="button primary" aria-disabled={isOff}>
        <Icon name={isApproval ? "check" : "send"} /> {isApproval ? "Approve" : "Send"}
      </button>
      {agent && (
        <button type="button" class="button" aria-disabled={isOff} onClick={() => answer({ keys: ["esc"] })}>
          <Icon name="close" /> Refuse
        </button>
      )}
      {agent && !isApproval && <Link to={{ ...toSession(session.id), tab: "terminal" }}>Its choices</Link>}
    </form>
  );
}
