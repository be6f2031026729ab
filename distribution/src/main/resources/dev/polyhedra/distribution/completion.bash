# Completion of polyhedra, for bash and zsh. Where it offers nothing, the shell completes files.

if [[ -n ${ZSH_VERSION-} ]]; then
  type compdef > /dev/null || { autoload -Uz compinit && compinit; }
  autoload -Uz bashcompinit && bashcompinit
fi

_complete_polyhedra() {
  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}
  local prefix='' options='' operands=''
  # Bash makes three words of --option=value, and zsh one.
  if [[ $word == = ]]; then
    word=''
  elif [[ $before == = ]]; then
    before=${COMP_WORDS[COMP_CWORD - 2]}
  elif [[ $word == --*=* ]]; then
    before=${word%%=*} prefix=${word%%=*}= word=${word#*=}
  fi

  if ((COMP_CWORD == 1)); then
    options='--help --version' operands='@COMMANDS@'
  else
    case ${COMP_WORDS[1]} in
@OPTIONS@
    esac
    ((COMP_CWORD == 2)) || operands=''
    case $before in
@VALUES@
    esac
  fi

  [[ $word == -* ]] && operands=$options
  COMPREPLY=()
  while [[ -n $operands ]]; do
    [[ ${operands%% *} == "$word"* ]] && COMPREPLY+=("$prefix${operands%% *}")
    [[ $operands == *' '* ]] && operands=${operands#* } || operands=''
  done
}

complete -o default -F _complete_polyhedra polyhedra
