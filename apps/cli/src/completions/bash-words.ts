/** A command line cut off at the cursor, as bash would read it, but with nothing expanded. The last word is open. */
export function splitLine(line: string): { words: string[]; quote: string } {
  const words: string[] = [];
  let word: string | undefined;
  let quote = "";
  for (let at = 0; at < line.length; at++) {
    let char = line.charAt(at);
    if (!quote && /[ \t\n]/.test(char)) {
      if (word !== undefined) words.push(word);
      word = undefined;
      continue;
    }
    const escapes = char === "\\" && (!quote || (quote === '"' && /["$`\\]/.test(line.charAt(at + 1))));
    if (escapes) char = line.charAt(++at);
    else if (quote ? char === quote : char === "'" || char === '"') [quote, char] = [quote ? "" : char, ""];
    word = (word ?? "") + char;
  }
  return { words: [...words, word ?? ""], quote };
}

/** Bash inserts a completion as it is, so it must be written for the quotes that are open. */
export function quoteWithin(quote: string, text: string): string {
  if (quote === "'") return text.replaceAll("'", "'\\''");
  if (quote === '"') return text.replace(/["$`\\]/g, "\\$&").replaceAll("!", '"\\!"');
  return text.replace(/[^\w@%+=:,./\-\P{ASCII}]/gu, "\\$&");
}
