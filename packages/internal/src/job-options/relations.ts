import { ENTRIES, type Entry, firstSet, isSet, valueIn } from "./entries.js";

/** "a, b or c". */
export const anyOf = (words: readonly string[]) =>
  words.length > 1 ? `${words.slice(0, -1).join(", ")} or ${words.at(-1)}` : words.join("");

const entriesAt = (keys: readonly string[] = []) => ENTRIES.filter(({ key }) => keys.includes(key));

/**
 * Each option that lacks another that it needs, or is given with one that it excludes. `spell` gives an option's name
 * as the caller wrote it. A problem is a clause such as "needs restart".
 */
export function brokenRelations(
  options: object,
  entries: readonly Entry[],
  spell: (entry: Entry) => string,
): { entry: Entry; problem: string }[] {
  return entries.flatMap((entry) => {
    if (!(entry.needs ?? entry.conflicts) || !isSet(valueIn(options, entry))) return [];
    const needed = entriesAt(entry.needs);
    if (needed.length > 0 && !firstSet(options, needed))
      return [{ entry, problem: `needs ${anyOf(needed.map(spell))}` }];
    const excluded = firstSet(options, entriesAt(entry.conflicts));
    return excluded ? [{ entry, problem: `cannot be used with ${spell(excluded)}` }] : [];
  });
}
