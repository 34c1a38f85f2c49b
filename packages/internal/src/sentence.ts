/**
 * Makes a message from a clause, which has no full stop, and optional whole sentences of advice. A plain first word is
 * capitalised; a path or an identifier such as `graceMs` is left as it is.
 */
export function toSentence(clause: string, advice?: string): string {
  const sentence = `${clause.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase())}.`;
  return advice ? `${sentence} ${advice}` : sentence;
}

/** Makes another program's words fit inside a sentence of ours. Our own facts are kept as clauses from the start. */
export const foreignTextAsClause = (text: string): string => text.replace(/\s+/g, " ").trim().replace(/\.$/, "");
