import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["suite/*.test.ts"], reporters: ["verbose"], fileParallelism: false, testTimeout: 600_000 },
});
