# shellcheck shell=bash
# Completion for bash. It reads the program's own help, so it cannot fall behind the commands.

# The themes are beside this file in a checkout, and two folders up once it is installed.
_vitrine_folder=$(realpath "$(dirname "${BASH_SOURCE[0]}")")

_vitrine() {
  local word=$2 choices=() help theme choice
  if ((COMP_CWORD == 1)) || [[ $3 == help ]]; then
    mapfile -t choices < <("$1" --help | sed -n 's/^  \([a-z-]*\) .*/\1/p')
  else
    help=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null)
    if [[ $word == -* ]]; then
      mapfile -t choices < <(sed -n 's/^  \(-., \)\?\(--[a-z-]*\).*/\2/p' <<<"$help")
    elif [[ $3 != -* && ${help%%$'\n'*} == *SCENE* ]]; then
      mapfile -t choices < <(compgen -f -- "$word")
      for theme in "$_vitrine_folder"/{,../../vitrine/}themes/*.yaml; do
        [[ ! -e $theme ]] || choices+=("$(basename "$theme" .yaml)")
      done
    fi
  fi
  COMPREPLY=()
  for choice in "${choices[@]}"; do
    [[ $choice != "$word"* ]] || COMPREPLY+=("$choice")
  done
}

complete -o default -o filenames -F _vitrine vitrine
