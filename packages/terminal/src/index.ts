export { type AttachEnd, type AttachOptions, attach } from "./attach/attach.js";
export { TerminalError, type TerminalErrorCode } from "./errors.js";
export { followScreen, type ScreenEvent } from "./follow-screen.js";
export { DEFAULT_DETACH_KEY } from "./input/detach-key.js";
export { KEY_NAMES } from "./input/key-names.js";
export { type Input, type SendOptions, sendInput, typeInput } from "./input/send-input.js";
export type { JobRef, Jobs } from "./jobs.js";
export { readScreen, type Screen } from "./screen/read-screen.js";
