# shellcheck shell=bash
# Completion for bash. The command lists the words, and exits with 0 if a file's name fits too.
_fifteen() {
    local line=${COMP_LINE:0:COMP_POINT} words listed word
    # COMP_WORDS will not do, as it is also split at = and :
    read -ra words <<<"$line"
    [[ $line != *' ' ]] || words+=('')
    COMPREPLY=()
    if listed=$("${1/#\~/$HOME}" --complete "${words[@]:1}" 2>/dev/null); then
        # The bash of macOS is 3.2, which has neither compopt nor mapfile.
        compopt -o default 2>/dev/null
        if ((BASH_VERSINFO[0] < 4)) || [[ -n $listed && -n $2 ]]; then
            compopt -o filenames 2>/dev/null
            while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen -f -- "$2")
        fi
    fi
    local last=${words[${#words[@]} - 1]}
    while IFS=$'\t' read -r word _; do
        [[ -z $word ]] || COMPREPLY+=("${word#"${last%"$2"}"}")
    done <<<"$listed"
}
complete -F _fifteen fifteen
