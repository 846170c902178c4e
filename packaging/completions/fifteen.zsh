#compdef fifteen
# Completion for zsh. The command lists the words, and exits with 0 if a file's name fits too.
local listed takes_files result=1
listed=$(${~words[1]} --complete "${(@Q)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null) && takes_files=1
local -a candidates=(${(f)listed})
candidates=("${(@)candidates/$'\t'/:}")
_describe argument candidates && result=0
if [[ -n $takes_files ]]; then
    compset -P '--[^=]#='
    _files && result=0
fi
return result
