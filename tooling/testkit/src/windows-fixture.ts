import { fileURLToPath } from "node:url";

/** One of the small programs in tooling/windows/native, which the suite for Windows builds. */
export const windowsFixture = (name: string) =>
  fileURLToPath(new URL(`../../windows/dist/win32-${process.arch}/${name}.exe`, import.meta.url));
