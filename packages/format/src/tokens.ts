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
