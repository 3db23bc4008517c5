import { globalFlags, leadingOptions } from "../arguments/common-flags.ts";
import type { FlagTable } from "../arguments/flags.ts";
import type { CommandEntry } from "../commands/table.ts";

type Choice = readonly [word: string, help: string];

/** What can follow a command. Its `path` is like `/state/list`, and empty at the top. */
export interface Level {
  readonly path: string;
  readonly commands: readonly Choice[];
  /** One that takes a value ends in `=`. */
  readonly flags: readonly Choice[];
}

const choicesOf = (flags: FlagTable): Choice[] =>
  Object.entries(flags).map(([name, { placeholder, initial, help }]) => [
    `-${name}${placeholder ? "=" : initial ? "=false" : ""}`,
    help,
  ]);

/** Loads every command under an entry, for its flags. */
export async function levelsOf(entry: CommandEntry, path = ""): Promise<Level[]> {
  const inside = "commands" in entry ? Object.entries(entry.commands) : [];
  const groupFlags = path === "" ? leadingOptions : { help: globalFlags.help };
  const load = "commands" in entry ? entry.alone : entry.load;
  const flags = load ? { ...(await load()).flags, ...globalFlags } : groupFlags;
  const below = await Promise.all(inside.map(([name, child]) => levelsOf(child, `${path}/${name}`)));
  return [
    { path, commands: inside.map(([name, { summary }]) => [name, summary]), flags: choicesOf(flags) },
    ...below.flat(),
  ];
}

const quoted = (text: string): string => `'${text.replaceAll("'", String.raw`'\''`)}'`;

const pathPattern = (levels: readonly Level[]): string => levels.flatMap(({ path }) => path || []).join("|");

export function bashScript(levels: readonly Level[]): string {
  const words = (choices: readonly Choice[]): string => quoted(choices.map(([word]) => word).join(" "));
  const cases = levels.map(
    ({ path, commands, flags }) => `    ${quoted(path)}) commands=${words(commands)} flags=${words(flags)} ;;`,
  );
  return `# Completion for terrace in bash. Load it with: source <(terrace completion bash)
_terrace() {
  # COMP_WORDS is also split at equals signs, so the line is read again.
  local line=\${COMP_LINE:0:COMP_POINT} at= word words current commands flags
  read -ra words <<<"$line"
  [[ $line == *[[:space:]] ]] && words+=("")
  current=\${words[\${#words[@]}-1]}
  for word in "\${words[@]:1:\${#words[@]}-2}"; do
    case $at/$word in ${pathPattern(levels)}) at=$at/$word ;; esac
  done
  case $at in
${cases.join("\n")}
  esac
  case $current in
    -*=*) COMPREPLY=() ;;
    -*) COMPREPLY=($(compgen -W "$flags" -- "$current")) ;;
    *) COMPREPLY=($(compgen -W "$commands" -- "$current")) ;;
  esac
  [[ \${COMPREPLY[0]-} == *= ]] && compopt -o nospace 2>/dev/null
  return 0
}
complete -o default -F _terrace terrace`;
}

export function zshScript(levels: readonly Level[]): string {
  const list = (choices: readonly Choice[]): string =>
    `(${choices.map(([word, help]) => quoted(`${word}:${help}`)).join(" ")})`;
  const cases = levels.map(({ path, commands, flags }) => {
    const valued = flags.filter(([word]) => word.endsWith("="));
    const switches = flags.filter(([word]) => !word.endsWith("="));
    return `    ${quoted(path)})\n      names=${list(commands)}\n      switches=${list(switches)}\n      valued=${list(valued)} ;;`;
  });
  return `#compdef terrace
# Completion for terrace in zsh. Load it, after compinit, with: source <(terrace completion zsh)
_terrace() {
  local at= word
  local -a names switches valued
  for word in "\${(@)words[2,CURRENT-1]}"; do
    case $at/$word in ${pathPattern(levels)}) at=$at/$word ;; esac
  done
  case $at in
${cases.join("\n")}
  esac
  if compset -P 1 '-*='; then
    _files
  elif [[ $PREFIX == -* ]]; then
    _describe flag switches -- valued -S ''
  elif (( $#names )); then
    _describe command names
  else
    _files
  fi
}
# As a file on fpath, this script is itself the first call.
if [[ $funcstack[1] == _terrace ]]; then _terrace "$@"; else compdef _terrace terrace; fi`;
}
