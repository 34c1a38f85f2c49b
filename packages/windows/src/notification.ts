import { programPath } from "./program.js";

/** What Windows shows, in UTF-16 units. */
const MAX_TITLE = 63;
const MAX_TEXT = 255;

/** The exit code of the command where there is no desktop to show anything on, as over SSH. */
export const NO_DESKTOP = 50;

/** A cut never parts the two units of one character. */
const clip = (text: string, units: number) =>
  text.length <= units ? text : `${text.slice(0, units - 1).replace(/[\ud800-\udbff]$/, "")}…`;

/**
 * The program and arguments that show a notification. The program ends when that has gone, within six seconds. Undefined
 * in an app's bundle that lacks it.
 */
export function notificationCommand(title: string, text: string): string[] | undefined {
  const program = programPath();
  return program ? [program, "notify", clip(title, MAX_TITLE), clip(text, MAX_TEXT)] : undefined;
}
