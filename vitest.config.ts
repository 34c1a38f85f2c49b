import { defineConfig } from "vitest/config";
import { SlowFilesFirst } from "./tooling/testkit/src/slow-files-first.js";

export default defineConfig({
  test: {
    include: ["{packages,apps,tooling,examples}/*/test/**/*.test.ts"],
    // `npm run test:windows` runs these.
    exclude: ["**/node_modules/**", "*/*/test/windows/**"],
    globalSetup: "./tooling/testkit/src/own-home.ts",
    reporters: ["default", "./tooling/testkit/src/no-skips-reporter.ts"],
    // Tests mostly wait on real processes, so more workers than cores pays off.
    maxWorkers: 4,
    sequence: { sequencer: SlowFilesFirst },
    // These bound a hang. No test measures speed.
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
