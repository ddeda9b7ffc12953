# Shared by the scripts behind ./run. Their own messages go to stderr.

cache=${SKYBLUE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/skyblue}

say() { printf 'run: %s\n' "$*" >&2; }

die() {
    say "$@"
    exit 1
}

# once RESULT COMMAND...: runs `COMMAND... PARTIAL` unless RESULT exists, then renames PARTIAL to
# RESULT. An interrupted step therefore starts again, and two runs never do it together.
once() {
    local result=$1 lock
    shift
    [[ -e $result ]] && return
    mkdir -p "$(dirname "$result")"
    exec {lock}>"$result.lock"
    flock -n "$lock" || { say "waiting for another ./run to finish setting up" && flock "$lock"; }
    if [[ ! -e $result ]]; then
        rm -rf "$result.partial"
        "$@" "$result.partial" {lock}>&-
        mv "$result.partial" "$result"
    fi
    exec {lock}>&-
}
