import type { TestContext } from "vitest";

/** Whether this Node for Windows runs under Wine, as `npm run test:windows` starts it on Linux. */
export const UNDER_WINE = process.platform === "win32" && process.env.WINEPREFIX !== undefined;

/** Skips a test that only Windows itself can run. docs/windows.md lists what Wine lacks. */
export function skipUnderWine(context: TestContext, lack: string): void {
  context.skip(UNDER_WINE, `Wine ${lack}`);
}
