import type { Session } from "@lifesign/client";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { useInputRight } from "../answer/input-right.js";
import { Reply } from "../answer/reply.js";
import { useHasTerminal } from "../answer/use-has-terminal.js";
import { useRoute } from "../app/route.js";
import { LogPanel } from "../log/log-panel.js";
import { TerminalPanel } from "../terminal/terminal-panel.js";
import { Question } from "./question.js";

const LABELS = { terminal: "Terminal", conversation: "Conversation", log: "Log" };
type Tab = keyof typeof LABELS;

/** The ways to see what a session puts out, with the one that opens by default first. */
function tabsOf({ kind, state, agent, input, logFile, nomad, startedAt }: Session, hasTerminal: boolean): Tab[] {
  const ownsTerminal = input === "terminal" && startedAt !== null;
  const hasLog = logFile !== null || ((kind === "job" || nomad !== null) && state !== "queued");
  const tabs: (Tab | false)[] = [
    ownsTerminal && "terminal",
    agent !== null && kind !== "tracked" && "conversation",
    kind === "agent" && hasTerminal && "terminal",
    hasLog && "log",
  ];
  return tabs.filter((tab) => tab !== false);
}

interface Props {
  session: Session;
  stale: boolean;
  /** The panels that go beside it. */
  children: ComponentChildren;
}

/** A session's terminal, conversation or log, with a choice where it has more than one, and what it asks. */
export function Output({ session, stale, children }: Props) {
  const { query, amend } = useRoute();
  const hasTerminal = useHasTerminal(session) ?? false;
  const mayReply = useInputRight() === "held" && hasTerminal && session.activity !== "unknown";
  const tabs = tabsOf(session, hasTerminal);
  const searchable = query.has("find") ? tabs.findLast((tab) => tab !== "terminal") : undefined;
  const shown = tabs.find((tab) => tab === query.get("tab")) ?? searchable ?? tabs[0];
  // Without this, clearing a bookmark's search would change to the terminal.
  const mustBeNamed = shown !== tabs[0] && !query.has("tab");
  useEffect(() => {
    if (mustBeNamed) amend({ tab: shown });
  }, [mustBeNamed]);
  return (
    <div class={shown ? "columns with-output" : "columns"}>
      <Question session={session} stale={stale} />
      {tabs.length > 1 && (
        <fieldset class="segments output-tabs" aria-label="Show">
          {tabs.map((tab) => (
            <button key={tab} type="button" aria-pressed={tab === shown} onClick={() => amend({ tab })}>
              {LABELS[tab]}
            </button>
          ))}
        </fieldset>
      )}
      {shown === "terminal" && <TerminalPanel session={session} stale={stale} />}
      {shown === "log" && <LogPanel session={session} stale={stale} />}
      {shown === "conversation" && (
        <LogPanel session={session} stale={stale} conversation>
          {mayReply && <Reply session={session} stale={stale} />}
        </LogPanel>
      )}
      <div class="panels">{children}</div>
    </div>
  );
}
