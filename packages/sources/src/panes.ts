// An entry of its own, so that an agent's hook need not load every source.
export { SourceError, type SourceErrorCode } from "./errors.js";
export { type Focus, type Pane, type PaneFailure, type PaneScreen, parsePane } from "./panes/pane.js";
export { focusPane, locatePane, readPane, writeToPane } from "./panes/panes.js";
export { readTerminalSettings, type TerminalSettings } from "./panes/terminal-settings.js";
export type { Environment } from "./program.js";
export { type OpenInTmuxOptions, openInTmux } from "./tmux/open.js";
