import { type Log, LogError } from "@lifesign/logs";

const MAX_CHARACTERS = 500;
/** A question may be followed by a line break or a blank line. */
const LINES_SEARCHED = 3;

/** The last line with any text on it, for showing to a person. It decides nothing. */
export async function promptLineOf(log: Log): Promise<string | undefined> {
  let prompt = "";
  try {
    for await (const batch of log.lines({ tail: LINES_SEARCHED }))
      for (const item of batch) if (item.type === "line") prompt = item.text.trim() || prompt;
  } catch (error) {
    // That the job waits is known without its log.
    if (!(error instanceof LogError)) throw error;
  }
  // A question stands at the end of its line.
  const characters = [...prompt];
  return characters.length > MAX_CHARACTERS ? `…${characters.slice(1 - MAX_CHARACTERS).join("")}` : prompt || undefined;
}
