import { useMemo } from "preact/hooks";
import { formatTime } from "../words/text.js";
import { LineText } from "./line-text.js";
import type { LineProps } from "./log-line.js";

/** The daemon begins each line that is not the agent's own with a sign, such as "> ". Here the style says that. */
const SIGN_LENGTH = 2;

/** A line of an agent's conversation. The style sheet shows its heading only where the speaker changes. */
export function ConversationLine({ line, pattern, current, agent }: LineProps & { agent: string }) {
  return useMemo(() => {
    const { from = "agent", text } = line;
    const time = Date.parse(line.time);
    return (
      <div class={`said ${from}${current ? " current" : ""}`}>
        <p class="said-head">
          <strong>{from === "user" ? "You" : agent}</strong>
          {time > 0 && <time dateTime={line.time}>{formatTime(time, Date.now())}</time>}
        </p>
        <LineText line={from === "agent" ? line : { ...line, text: text.slice(SIGN_LENGTH) }} pattern={pattern} />
      </div>
    );
  }, [line, pattern, current, agent]);
}
