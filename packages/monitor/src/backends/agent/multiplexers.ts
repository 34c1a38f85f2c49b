import type { ProcessEntry } from "@lifesign/probe";

/** Where a server and its clients have one name, both match. Linux cuts a name at 15 characters. */
const SERVER_NAME = /^(tmux(: server.*)?|screen(-[\d.]+)?|zellij|wezterm-mux-ser(ver)?|dtach|abduco)$/i;

/** A multiplexer's server holds the user's own terminals, whoever happened to start it. */
export const isMultiplexer = ({ name }: Pick<ProcessEntry, "name">) => SERVER_NAME.test(name);
