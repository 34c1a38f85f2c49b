type Fields = Record<string, unknown>;

export type Score = "right" | "unknown" | "wrong";

/** The fields that the one session must have. A list holds the values that are all true. */
export type Truth = Record<string, unknown[]>;

/** Holds what lifesign lists against what the agent is known to be doing. An agent that is not listed is unknown. */
export function scoreOf(sessions: Fields[], truth: Truth): Score {
  const [session, ...others] = sessions;
  if (!session) return "unknown";
  if (others.length > 0) return "wrong";
  const { state = ["running"], ...rest } = truth;
  if (!state.includes(session.state)) return session.state === "unknown" ? "unknown" : "wrong";
  const differing = Object.keys(rest).filter((field) => !rest[field]?.includes(session[field]));
  if (differing.length === 0) return "right";
  return differing.every((field) => session[field] === "unknown" || session[field] === null) ? "unknown" : "wrong";
}

/** A Markdown table, with a row for each run and a column for each scenario. */
export function scoreTable(runs: Map<string, Map<string, Score>>, scenarios: readonly string[]): string {
  const row = (cells: readonly string[]) => `| ${cells.join(" | ")} |`;
  const rows = [...runs].map(([name, scores]) => row([name, ...scenarios.map((one) => scores.get(one) ?? "not run")]));
  return [row(["Agent", "Hooks", ...scenarios]), row(["---", "---", ...scenarios.map(() => "---")]), ...rows].join(
    "\n",
  );
}
