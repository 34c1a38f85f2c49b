import { linux } from "./linux/platform.js";
import { macos } from "./macos.js";
import type { Platform } from "./platform.js";
import { posix } from "./posix/platform.js";
import { windows } from "./windows/platform.js";

const PLATFORMS: Partial<Record<NodeJS.Platform, Platform>> = { linux, darwin: macos, win32: windows };

/** The system that this process runs on. Nothing else in the supervisor asks which one that is. */
export const platform: Platform = PLATFORMS[process.platform] ?? posix;
