import { defineConfig } from "tsup";

export default defineConfig({
  entry: ["src/random.ts", "src/reader.ts"],
  format: "esm",
  clean: true,
  external: [/^@lifesign\//],
});
