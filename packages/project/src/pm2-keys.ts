// pm2's keys, and what stands for each here.

/** Other spellings that pm2 takes. */
export const PM2_ALIASES = new Map(
  Object.entries({
    exec: "script",
    cmd: "script",
    command: "script",
    exec_interpreter: "interpreter",
    interpreter_args: "node_args",
    interpreterArgs: "node_args",
    cron: "cron_restart",
  }),
);

const LOGS = "lifesign keeps each service's log, which `lifesign logs` prints.";
const TIMES = "`lifesign logs --timestamps` shows when each line was written.";
const COMMAND = 'Put it in command, such as ["node", "app.js", "--verbose"].';
const INSTANCE = "Each instance has its number in LIFESIGN_INSTANCE.";

const ADVICE = new Map(
  Object.entries({
    name: "A service is named by its table, such as [services.web].",
    args: COMMAND,
    interpreter: COMMAND,
    node_args: COMMAND,
    autorestart: 'Use restart = "always".',
    stop_exit_codes: 'restart = "on-failure" leaves it ended after the code 0, and after no other.',
    max_restarts: "Use maxRestarts.",
    restart_delay: 'Use restartDelay, such as "1s".',
    exp_backoff_restart_delay: 'Use restartDelay, such as "100ms", which doubles each time.',
    min_uptime: "A run of 30 seconds starts the count of restarts again.",
    max_memory_restart: 'Use maxMemory, such as "300MB", with restart.',
    kill_timeout: 'Use grace, such as "5s".',
    kill_signal: 'Use stopSignal, such as "INT".',
    shutdown_with_message: "A service is stopped by a signal, which stopSignal chooses.",
    treekill: 'stopScope = "main" signals the main process first. The whole tree is gone after the grace.',
    wait_ready: "Use readyPort, readyHttp, readyLog or readyCmd.",
    listen_timeout: "Use readyTimeout, with a readiness check such as readyPort.",
    ignore_watch: "Use ignore.",
    watch_delay: "A burst of changes is one restart.",
    watch_options: "Use watch and ignore.",
    cron_restart: "cron runs a service that ends on a schedule. It does not restart one that keeps running.",
    exec_mode: "There is no cluster mode. With instances, each one has a port of its own.",
    instance_var: INSTANCE,
    increment_var: INSTANCE,
    out_file: LOGS,
    error_file: LOGS,
    log_file: LOGS,
    merge_logs: LOGS,
    combine_logs: LOGS,
    log_date_format: TIMES,
    time: TIMES,
    pid_file: "`lifesign show --json` has its pid.",
  }),
);

/** A sentence on what to use in place of one of pm2's keys, if there is something. */
export function adviceOnPm2Key(key: string): string | undefined {
  if (/^env_(?!file$)/.test(key)) return "Put that environment's variables in a file, and name it in envFile.";
  return ADVICE.get(PM2_ALIASES.get(key) ?? key);
}
