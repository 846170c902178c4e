# Completion for fish. The command lists the words, and exits with 0 if a file's name fits too.
function __fifteen_complete
    set -l words (commandline --tokenize --current-process --cut-at-cursor)
    set -l typed (commandline --current-token --cut-at-cursor)
    if $words[1] --complete $words[2..] "$typed" 2>/dev/null
        set -l option (string match --regex -- '^--[^=]*=' "$typed")
        for path in (__fish_complete_path (string replace --regex -- '^--[^=]*=' '' "$typed"))
            echo "$option$path"
        end
    end
end
complete --command fifteen --no-files --arguments '(__fifteen_complete)'
