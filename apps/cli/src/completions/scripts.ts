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

const script = (lines: string[]) => `${lines.join("\n")}\n`;

export const SCRIPTS = { bash: script(bash), zsh: script(zsh), fish: script(fish) };
