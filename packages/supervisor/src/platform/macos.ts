import type { Platform } from "./platform.js";
import { posix } from "./posix/platform.js";

export const macos: Platform = { ...posix, keepers: ["native", "portable"] };
