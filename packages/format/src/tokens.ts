/** A count of tokens in three digits: "950", "12.3k", "4.56M". */
export function formatTokens(count: number): string {
  const rounded = Number(count.toPrecision(3));
  const [size, unit] = (
    [
      [1e9, "B"],
      [1e6, "M"],
      [1e3, "k"],
    ] as const
  ).find(([size]) => rounded >= size) ?? [1, ""];
  return `${Number((rounded / size).toPrecision(3))}${unit}`;
}

/** US dollars to the cent. An amount that would round to nothing is "<$0.01". */
export function formatCost(dollars: number): string {
  return dollars > 0 && dollars < 0.005 ? "<$0.01" : `$${dollars.toFixed(2)}`;
}

interface TokenFields {
  model?: string | null;
  tokens?: { input: number; output: number; cacheRead: number; cacheWrite: number; context: number | null } | null;
  cost?: number | null;
}

/** An agent's use of tokens, as named lines of its details. */
export function tokenFields({ model, tokens, cost }: TokenFields): Record<string, string | null | undefined> {
  if (!tokens) return {};
  const { input, output, cacheRead, cacheWrite, context } = tokens;
  const cached = `${formatTokens(cacheRead)} read from the cache, ${formatTokens(cacheWrite)} written to it`;
  return {
    model,
    tokens: `${formatTokens(input)} in, ${formatTokens(output)} out, ${cached}`,
    context: context === null ? null : `${formatTokens(context)} tokens`,
    cost: cost == null ? "not known: `lifesign usage` says why" : `${formatCost(cost)}, an estimate at API prices`,
  };
}
