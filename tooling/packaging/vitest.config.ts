import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["suite/*.test.ts"],
    globalSetup: "src/pack.ts",
    reporters: ["verbose", "../testkit/src/no-skips-reporter.ts"],
    maxWorkers: 2,
    testTimeout: 900_000,
    hookTimeout: 900_000,
  },
});
