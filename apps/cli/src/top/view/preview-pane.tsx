import { formatCost, formatSize, formatTokens, leftoverLines, rowTags, rowTitle } from "@lifesign/format";
import { Box } from "ink";
import { useMemo } from "react";
import { addressText, type Measured, workText } from "../../present/status.js";
import { count, paint, visible } from "../../present/text.js";
import { totalTokens } from "../../present/tokens.js";
import { cutToWidth, widthOf } from "../../present/width.js";
import type { Entry, Preview, TopState } from "../state.js";
import { Lines } from "./lines.js";
import { wrap } from "./wrap.js";

const MOST_LINES = { ofWork: 2, ofReason: 2, ofLogLine: 4, ofLeftovers: 3 };

function measuredTexts({ resources, tokens, cost }: Measured): (string | false | null | undefined)[] {
  return [
    resources && `${resources.cpuPercent}% CPU`,
    resources && formatSize(resources.memoryBytes),
    ...(resources?.ports?.map((port) => `localhost:${port}`) ?? []),
    tokens && `${formatTokens(totalTokens(tokens))} tokens`,
    typeof cost === "number" && formatCost(cost),
  ];
}

/** The rule above the preview, with the session's name and short facts, and at its end what the preview is of. */
function titleLine({ row }: Entry, { preview, measured, columns }: TopState): string {
  const { session, attempts } = row;
  const facts = [
    ...(measured ? measuredTexts(measured) : []),
    addressText(session),
    attempts.length > 0 && count(attempts.length, "earlier run"),
    ...rowTags(session),
    session.id,
  ];
  const label = cutToWidth(preview ? ` ${preview.label} ─` : "", columns / 2);
  const room = Math.max(0, columns - widthOf(label) - 4);
  const title = cutToWidth(visible(rowTitle(session)), room);
  const rest = cutToWidth(visible(`  ${[...new Set(facts.filter(Boolean))].join(", ")}`), room - widthOf(title));
  return `─ ${paint(title, "bold")}${rest} ${"─".repeat(room - widthOf(title + rest) + 1)}${label}`;
}

/** What the list's row has no room for: all that it asks or runs, and why it is as it is, unless it simply runs. */
function briefLines({ row: { session } }: Entry, { columns, mode }: TopState): string[] {
  if (mode.type === "reply") return [];
  const { state, health, healthReason, reason, leftovers } = session;
  const why = health === "unhealthy" ? healthReason : state !== "running" && reason;
  const left = leftoverLines(leftovers ?? []).slice(0, MOST_LINES.ofLeftovers);
  return [
    ...wrap(workText(session), columns, MOST_LINES.ofWork),
    ...(why ? wrap(why, columns, MOST_LINES.ofReason) : []),
    ...left.flatMap((line) => wrap(`left running: ${line}`, columns, 1)),
  ].map((line) => paint(line, "cyan"));
}

/** The last lines that could be on the screen. A screen's rows are cut, because wrapping would break its layout. */
function outputLines(preview: Preview | null, columns: number, rows: number): string[] {
  const lines: string[] = [];
  for (const line of preview?.lines.toReversed() ?? []) {
    if (lines.length < rows) lines.unshift(...wrap(line, columns, preview?.isScreen ? 1 : MOST_LINES.ofLogLine));
  }
  return lines;
}

export function PreviewPane({ state }: { state: TopState }) {
  const { entries, chosen, preview, columns, rows } = state;
  const entry = entries[chosen];
  const output = useMemo(() => outputLines(preview, columns, rows), [preview, columns, rows]);
  return (
    <Box flexDirection="column" flexGrow={1} flexBasis={0} overflowY="hidden">
      {entry && <Lines lines={[titleLine(entry, state), ...briefLines(entry, state)]} />}
      <Box flexDirection="column" flexGrow={1} flexBasis={0} justifyContent="flex-end" overflowY="hidden">
        <Lines lines={output} />
        <Box flexGrow={1} />
      </Box>
    </Box>
  );
}
