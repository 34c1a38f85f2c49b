import { useMemo, useState } from "preact/hooks";
import { literal } from "../words/text.js";
import type { LogRow } from "./log-buffer.js";

/** The lines that contain a text, and which of them is selected. The first step selects the newest. */
export function useSearch(rows: readonly LogRow[], text: string) {
  const [chosen, choose] = useState<LogRow>();
  const pattern = useMemo(() => (text ? literal(text, "g") : undefined), [text]);
  const matches = useMemo(
    () => (pattern ? rows.filter(({ plain }) => plain.search(pattern) >= 0) : []),
    [rows, pattern],
  );
  const index = chosen ? matches.indexOf(chosen) : -1;
  return {
    pattern,
    matches,
    index,
    current: matches[index],
    step: (by: 1 | -1) => choose(matches.at(index < 0 ? -1 : (index + by) % matches.length)),
    leave: () => choose(undefined),
  };
}
