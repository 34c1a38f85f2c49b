/** Parses JSON, or gives undefined if it is not JSON. The parser's message is dropped, as it may quote a secret. */
export function tryParseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}
