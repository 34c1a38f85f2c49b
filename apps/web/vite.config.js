import { defineConfig } from "vite";

export default defineConfig({
  // The daemon's content security policy admits only files from its own origin, so nothing may be inlined.
  build: { assetsInlineLimit: 0, modulePreload: { polyfill: false }, license: { fileName: "licenses.txt" } },
});
