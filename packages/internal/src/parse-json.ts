/** Parses JSON, or gives undefined if it is not JSON. The parser's message is dropped, as it may quote a secret. */
export function tryParseJson(text: string, reviver?: (key: string, value: unknown) => unknown): unknown {
  try {
    return JSON.parse(text, reviver);
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}
