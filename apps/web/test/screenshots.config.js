import { defineConfig } from "vitest/config";

export default defineConfig({ test: { include: ["test/*screenshots.ts"], env: { SCREEN_SCALE: "1.5" } } });
