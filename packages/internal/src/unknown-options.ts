/** The first option that has a value and is not among `known`. Ignoring one, such as a mistyped filter, could do harm. */
export function findUnknownOption(options: object, known: readonly string[]): string | undefined {
  return Object.entries(options).find(([key, value]) => value !== undefined && !known.includes(key))?.[0];
}
