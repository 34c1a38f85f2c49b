export { type Checkout, checkoutOf } from "./checkout.js";
export { configPath, findsAgents, keepsPrompts, loadConfig } from "./config/load.js";
export type { ChannelConfig } from "./config/notify.js";
export type { Config } from "./config/schema.js";
export { configChanges } from "./config/watch.js";
export { SettingsError } from "./errors.js";
export { keyOf, parseToml, readText } from "./file.js";
export { defaultHome } from "./home.js";
export { projectOf } from "./project.js";
