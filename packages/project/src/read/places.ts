const PART = String.raw`[\w$-]+|"[^"]*"|'[^']*'`;
const KEY = String.raw`(?:${PART})(?:\s*\.\s*(?:${PART}))*`;
const HEADER = new RegExp(String.raw`^\[\[?\s*(${KEY})\s*\]`);
const ASSIGNMENT = new RegExp(String.raw`^(${KEY})\s*=`);

const partsOf = (key: string) =>
  [...key.matchAll(new RegExp(PART, "g"))].map(([part]) => part.replace(/^["']|["']$/g, ""));

/**
 * The line of a key in valid TOML, or of the nearest table around it that has a line of its own.
 * The parser keeps no positions.
 */
export function lineOf(text: string, path: readonly PropertyKey[]): number | undefined {
  let table: string[] = [];
  let openQuotes: string | undefined;
  let best: { depth: number; line?: number } = { depth: 0 };
  for (const [index, line] of text
    .split("\n")
    .map((line) => line.trim())
    .entries()) {
    if (!openQuotes) {
      if (line.startsWith("#")) continue;
      const [header, key] = [HEADER.exec(line)?.[1], ASSIGNMENT.exec(line)?.[1]];
      if (header) table = partsOf(header);
      const here = key ? [...table, ...partsOf(key)] : table;
      const differs = here.findIndex((part, at) => part !== path[at]);
      const depth = differs === -1 ? here.length : differs;
      if (depth > best.depth) best = { depth, line: index + 1 };
    }
    for (const [quotes] of line.matchAll(/"""|'''/g))
      if (!openQuotes || openQuotes === quotes) openQuotes = openQuotes ? undefined : quotes;
  }
  return best.line;
}
