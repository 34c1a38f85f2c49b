// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are shell expansions.

// Each script asks the command what fits, so it stays right after an upgrade. The answer's first line is its kind.
// No script evaluates an answer: `compgen -W` and the like would run a name such as $(reboot).

const bash = [
  "_lifesign() {",
  "  local kind line",
  "  COMPREPLY=()",
  "  {",
  "    IFS= read -r kind",
  '    while IFS= read -r line; do COMPREPLY+=("$line"); done',
  '  } < <(lifesign completions bash --answer -- "${COMP_LINE:0:COMP_POINT}" "$2" 2>/dev/null)',
  "  case $kind in",
  "    files) compopt -o default 2>/dev/null ;;",
  "    folders) compopt -o dirnames 2>/dev/null ;;",
  "    programs)",
  "      compopt -o filenames 2>/dev/null",
  '      while IFS= read -r line; do COMPREPLY+=("$line"); done < <(compgen -c -- "$2")',
  "      ;;",
  "  esac",
  "}",
  "complete -F _lifesign lifesign",
];

const zsh = [
  "#compdef lifesign",
  "_lifesign() {",
  "  local -a lines",
  '  lines=("${(@f)$(lifesign completions zsh --answer -- "${(@Q)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)}")',
  "  case $lines[1] in",
  "    files) compset -P '--*='; _files ;;",
  "    folders) compset -P '--*='; _files -/ ;;",
  "    programs) _command_names -e ;;",
  "    words) shift lines; _describe value lines ;;",
  "  esac",
  "}",
  'if [[ $funcstack[1] == _lifesign ]]; then _lifesign "$@"; else compdef _lifesign lifesign; fi',
];

const fish = [
  "function __lifesign_complete",
  "    set -l words (commandline -opc)",
  "    set -l current (commandline -ct)",
  '    set -l lines (lifesign completions fish --answer -- $words[2..] "$current" 2>/dev/null)',
  '    switch "$lines[1]"',
  "        case files",
  '            complete -C "__lifesign_files $current"',
  "        case folders",
  "            complete -C \"__lifesign_files $current\" | string match -- '*/'",
  "        case programs",
  '            complete -C "$current"',
  "        case words",
  "            string join -- \\n $lines[2..]",
  "    end",
  "end",
  "complete -c lifesign -e",
  "complete -c lifesign -f -a '(__lifesign_complete)'",
];

// The words travel in a variable, since Windows PowerShell drops empty arguments and the quotes within others. When the
// block gives nothing, PowerShell completes file names.
const powershell = [
  "Register-ArgumentCompleter -Native -CommandName lifesign, lifesign.cmd, lifesign.ps1 -ScriptBlock {",
  "  param($current, $command, $cursor)",
  "  $before = $command.CommandElements | Where-Object { $_.Extent.EndOffset -lt $cursor } | Select-Object -Skip 1",
  "  $words = @($before | ForEach-Object { if ($_.Value -is [string]) { $_.Value } else { $_.Extent.Text } })",
  "  $typed = $current.Trim([char[]](34, 39))",
  "  $env:LIFESIGN_WORDS = ConvertTo-Json -Compress -InputObject ([string[]]($words + $typed))",
  "  try { $answer = lifesign completions powershell --answer 2>$null | ConvertFrom-Json }",
  "  finally { $env:LIFESIGN_WORDS = $null }",
  "  if ($answer.kind -eq 'programs') { return [Management.Automation.CompletionCompleters]::CompleteCommand($typed) }",
  "  foreach ($found in $answer.matches) {",
  "    [Management.Automation.CompletionResult]::new($found.text, $found.value, 'ParameterValue', $found.description)",
  "  }",
  "}",
];

const script = (lines: string[]) => `${lines.join("\n")}\n`;

export const SCRIPTS = { bash: script(bash), zsh: script(zsh), fish: script(fish), powershell: script(powershell) };
