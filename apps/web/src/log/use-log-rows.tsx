import type { Session } from "@lifesign/client";
import { useMemo } from "preact/hooks";
import { ConversationLine } from "./conversation-line.js";
import type { LogState } from "./log-feed.js";
import { LogGap, LogLine } from "./log-line.js";
import { keyOf, type Line } from "./log-window.js";

interface Look {
  conversation: boolean;
  pattern: RegExp | undefined;
  /** The selected match, whose excerpt the window's own copy of that line lacks. */
  current: Line | undefined;
}

/** An element for each row of the window, and the feed's target as the one to scroll to. */
export function useLogRows({ agent, logFile }: Session, state: LogState, { conversation, pattern, current }: Look) {
  const { rows } = state.window;
  const elements = useMemo(
    () =>
      rows.map((row) => {
        if (row.type === "gap") return <LogGap key={keyOf(row)} bytes={row.bytes} />;
        const isCurrent = row.id === current?.id;
        const line = isCurrent && current.excerpt ? { ...row, excerpt: current.excerpt } : row;
        return conversation ? (
          <ConversationLine
            key={keyOf(row)}
            line={line}
            pattern={pattern}
            current={isCurrent}
            agent={agent ?? "agent"}
          />
        ) : (
          <LogLine key={keyOf(row)} line={line} pattern={pattern} current={isCurrent} timed={!logFile} />
        );
      }),
    [rows, pattern, current, conversation, agent, logFile],
  );

  // The view goes to a target once, and not again as rows are added.
  const isLoaded = state.after !== "loading";
  const target = useMemo(() => {
    if (!state.target || !isLoaded) return undefined;
    const { key, offset } = state.target;
    const index = rows.findIndex((row) => keyOf(row) === key);
    if (index >= 0) return { index, align: "middle" } as const;
    const next = rows.findIndex(({ cursor }) => cursor > offset);
    return { index: next < 0 ? rows.length - 1 : next, align: "top" } as const;
  }, [state.target, isLoaded]);

  return { elements, target };
}
