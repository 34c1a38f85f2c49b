import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["*.test.ts"],
    globalSetup: ["build-release.js"],
    reporters: ["verbose"],
    testTimeout: 120_000,
  },
});
