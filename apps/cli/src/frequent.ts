/** Scripts, agents and status bars call these again and again, so their start is tuned. */
const FREQUENT = ["hook", "status", "ls", "run", "wait", "logs", "show"] as const;

export const frequentNamed = (word: string | undefined) => FREQUENT.find((name) => name === word);
