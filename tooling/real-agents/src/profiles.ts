import type { Answer } from "./protocols.js";

/** How to run one agent against the mock model, with its updates and telemetry off. */
export interface Profile {
  /** lifesign's name for the agent, which is also its command, if that is not the profile's. */
  kind?: string;
  /** The path of the program in node_modules, where two packages have the same command. */
  program?: string;
  /** Files for the home folder, and variables. */
  configure(url: string, project: string): { files: Record<string, unknown>; env: Record<string, string> };
  /** A call of its shell tool for which it asks permission. */
  shell(command: string): Answer;
  /** On the screen once it takes input. */
  ready: RegExp;
  /** On the screen while it asks permission. */
  asks: RegExp;
  /** On the screen while the model is at work. */
  busy: RegExp;
  /** The keys that interrupt a turn. */
  interrupt: string[];
  /** The arguments for one turn without a terminal. */
  headless(prompt: string): string[];
}

const claude: Profile = {
  configure: (url, project) => ({
    files: {
      ".claude.json": {
        hasCompletedOnboarding: true,
        hasSeenAutoDefaultNudge: true,
        hasResetAutoModeOptInForDefaultOffer: true,
        projects: { [project]: { hasTrustDialogAccepted: true } },
      },
      ".claude/settings.json": { permissions: { defaultMode: "default" } },
    },
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_AUTH_TOKEN: "mock",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: "1",
    },
  }),
  shell: (command) => ({ tool: "Bash", input: { command } }),
  ready: /for shortcuts/,
  asks: /Do you want to proceed/,
  busy: /esc to interrupt/,
  interrupt: ["Escape"],
  headless: (prompt) => ["-p", prompt, "--output-format", "json"],
};

const codex: Profile = {
  configure: (url, project) => ({
    files: {
      ".codex/config.toml": `
        model = "mock"
        model_provider = "mock"
        approval_policy = "on-request"
        sandbox_mode = "read-only"
        check_for_update_on_startup = false
        analytics.enabled = false
        feedback.enabled = false
        otel.metrics_exporter = "none"
        [features]
        plugins = false
        apps = false
        [model_providers.mock]
        name = "mock"
        base_url = "${url}/v1"
        wire_api = "responses"
        [projects."${project}"]
        trust_level = "trusted"
      `,
    },
    env: {},
  }),
  shell: (cmd) => ({
    tool: "exec_command",
    input: { cmd, sandbox_permissions: "require_escalated", justification: "May I?", yield_time_ms: 30_000 },
  }),
  ready: /Hooks need review|mock default/,
  asks: /Would you like to run/,
  busy: /esc to interrupt/,
  interrupt: ["Escape"],
  headless: (prompt) => ["exec", "--json", "--skip-git-repo-check", prompt],
};

const gemini: Profile = {
  configure: (url, project) => ({
    files: {
      ".gemini/settings.json": {
        model: { name: "gemini-2.5-flash" },
        security: { auth: { selectedType: "gemini-api-key" } },
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
      },
      ".gemini/trustedFolders.json": { [project]: "TRUST_FOLDER" },
    },
    env: { GEMINI_API_KEY: "mock", GOOGLE_GEMINI_BASE_URL: url, METADATA_SERVER_DETECTION: "none" },
  }),
  shell: (command) => ({ tool: "run_shell_command", input: { command } }),
  ready: /Type your message/,
  asks: /Allow execution/,
  busy: /esc to cancel/,
  interrupt: ["Escape"],
  headless: (prompt) => ["-p", prompt, "--output-format", "json"],
};

const opencode: Profile = {
  program: "opencode-ai/bin/opencode.exe",
  configure: (url) => ({
    files: {
      ".config/opencode/opencode.json": {
        model: "mock/mock",
        share: "disabled",
        enabled_providers: ["mock"],
        permission: { bash: "ask" },
        provider: {
          mock: { npm: "@ai-sdk/openai-compatible", options: { baseURL: `${url}/v1` }, models: { mock: {} } },
        },
      },
    },
    env: {
      OPENCODE_DISABLE_AUTOUPDATE: "true",
      OPENCODE_DISABLE_MODELS_FETCH: "true",
      OPENCODE_DISABLE_DEFAULT_PLUGINS: "true",
      OPENCODE_DISABLE_LSP_DOWNLOAD: "true",
      // It installs its plugin types at start-up, and would retry for over a minute.
      npm_config_offline: "true",
    },
  }),
  shell: (command) => ({ tool: "bash", input: { command, description: "Run it" } }),
  ready: /ctrl\+p commands/,
  asks: /Permission required/,
  busy: /esc (again to )?interrupt/,
  interrupt: ["Escape", "Escape"],
  headless: (prompt) => ["run", "--format", "json", prompt],
};

const copilot: Profile = {
  configure: (url, project) => ({
    files: { ".copilot/config.json": { trustedFolders: [project] } },
    env: {
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_MODEL: "mock",
      COPILOT_OFFLINE: "true",
      COPILOT_AUTO_UPDATE: "false",
    },
  }),
  shell: (command) => ({ tool: "bash", input: { command, description: "Run it" } }),
  ready: /\? help/,
  asks: /Do you want to run/,
  busy: /Working/,
  interrupt: ["C-c"],
  headless: (prompt) => ["-p", prompt, "--output-format", "json"],
};

const opencode2: Profile = {
  ...opencode,
  kind: "opencode",
  program: "@opencode/cli/bin/opencode.exe",
  shell: (command) => ({ tool: "shell", input: { command, description: "Run it" } }),
};

/** Pi asks no permission by itself. Its users add that with an extension such as this. */
const PI_PERMISSIONS = `export default (pi) =>
  pi.on("tool_call", async ({ toolName, input }, { ui, hasUI }) => {
    if (toolName !== "bash" || !hasUI) return;
    if (!(await ui.confirm("Allow " + input.command + "?", ""))) return { block: true, reason: "Refused." };
  });`;

const pi: Profile = {
  configure: (url) => ({
    files: {
      ".pi/agent/models.json": {
        providers: {
          mock: { baseUrl: `${url}/v1`, api: "openai-completions", apiKey: "mock", models: [{ id: "mock" }] },
        },
      },
      ".pi/agent/settings.json": { defaultProvider: "mock", defaultModel: "mock", enableInstallTelemetry: false },
      ".pi/agent/extensions/permissions.js": PI_PERMISSIONS,
    },
    env: { PI_OFFLINE: "1", PI_TELEMETRY: "0" },
  }),
  shell: (command) => ({ tool: "bash", input: { command } }),
  ready: /%\/\d+k.* mock/,
  asks: /Allow sh/,
  busy: /Working/,
  interrupt: ["Escape"],
  headless: (prompt) => ["-p", "--mode", "json", prompt],
};

const qwen: Profile = {
  configure: (url) => ({
    files: {
      ".qwen/settings.json": {
        security: { auth: { selectedType: "openai" } },
        general: { enableAutoUpdate: false },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        tools: { approvalMode: "default" },
        memory: { enableManagedAutoMemory: false },
      },
    },
    env: {
      OPENAI_API_KEY: "mock",
      OPENAI_BASE_URL: `${url}/v1`,
      OPENAI_MODEL: "mock",
      METADATA_SERVER_DETECTION: "none",
    },
  }),
  shell: (command) => ({ tool: "run_shell_command", input: { command, is_background: false } }),
  ready: /Type your message/,
  asks: /Allow execution/,
  busy: /esc to cancel/,
  interrupt: ["Escape"],
  headless: (prompt) => ["-p", prompt, "--output-format", "json"],
};

export const PROFILES = { claude, codex, gemini, opencode, opencode2, copilot, pi, qwen };
