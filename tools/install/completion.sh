# shellcheck shell=bash
# Bash completion for gpurtc. Commands and options are read from its --help.

_gpurtc_commands() { sed -n '/^Commands:/,/^$/s/^  \([a-z][a-z-]*\) .*/\1/p'; }

# The lines about options, each joined with its description.
_gpurtc_options() { sed -n '/^Options:/,/^$/p' | sed -z 's/\n   \+/  /g'; }

# The values of the option that a line is about. Fails if it takes none.
_gpurtc_values() {
  local program=$1 line=$2
  local choices='  ([a-z]+(, [a-z]+)* or [a-z]+)$'
  [[ $line =~ ^\ \ [^\ ]+\ [A-Z] ]] || return 1
  if [[ $line =~ ^\ \ [^\ ]*--profile ]]; then
    _gpurtc_profiles "$program"
  elif [[ $line =~ ^\ \ --sdk ]]; then
    "$program" profiles 2>/dev/null | sed -n '/^SDK /,/^$/s/^\([a-z][^ ]*\) .*/\1/p'
  elif [[ $(sed -E 's/ \([^)]*\)//g' <<<"$line") =~ $choices ]]; then
    sed 's/, /\n/g; s/ or /\n/' <<<"${BASH_REMATCH[1]}"
  fi
}

_gpurtc_profiles() {
  "$1" profiles 2>/dev/null | sed -n 's/^\([a-z]*\)\(:[^ ]*\) .*/\1\n\1\2/p' | sort -u
}

_gpurtc() {
  # Split again, since Bash also breaks words at ':' and '='.
  local line=${COMP_LINE:0:COMP_POINT} words word help candidates='' done_part=''
  read -ra words <<<"$line"
  [[ $line == *' ' ]] && words+=('')
  local program=${words[0]/#\~/$HOME} current=${words[-1]} previous=${words[-2]}
  local path=()
  COMPREPLY=()

  help=$("$program" --help 2>/dev/null)
  for word in "${words[@]:1:${#words[@]}-2}"; do
    [[ $word == -- ]] && return 0
    if _gpurtc_commands <<<"$help" | grep -qxF -- "$word"; then
      path+=("$word")
      help=$("$program" "${path[@]}" --help 2>/dev/null)
    fi
  done
  if [[ $current == --*=* ]]; then
    previous=${current%%=*} current=${current#*=}
  fi

  word=$(_gpurtc_options <<<"$help" | grep -E -- "^  ([^ ]*,)?${previous//[^a-zA-Z-]/_}[, ]")
  if [[ $previous == -* ]] && candidates=$(_gpurtc_values "$program" "$word"); then
    [[ $current == *,* ]] && done_part=${current%,*},
  elif [[ $current == -* ]]; then
    candidates=$(grep -oE -- '^  -[^ ]*|--(help|version)\b' <<<"$help" | grep -oE -- '--[a-z-]+')
  elif [[ ${path[*]} == profiles ]]; then
    candidates=$(_gpurtc_profiles "$program")
  else
    candidates=$(_gpurtc_commands <<<"$help")
  fi
  mapfile -t COMPREPLY < <(compgen -P "$done_part" -W "$candidates" -- "${current#"$done_part"}" | sort -u)
  if [[ $current == *:* && $COMP_WORDBREAKS == *:* ]]; then
    COMPREPLY=("${COMPREPLY[@]#"${current%:*}:"}")
  fi
}

# Where it has nothing to offer, Bash offers files.
complete -o default -F _gpurtc gpurtc
