# Shared by the scripts behind ./run. Their own messages go to stderr.

cache=${SKYBLUE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/skyblue}
[[ $cache == /* ]] || cache=$PWD/$cache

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

# await PID [FINDER]: waits for a background job and gives its status. SIGINT and SIGTERM go on to
# it, or to the process that `FINDER PID` names, and end this shell once the job has ended.
await() {
    local job=$1 finder=${2:-echo} signal caught= status
    for signal in INT TERM; do
        trap "caught=$signal; kill -$signal \$($finder $job) 2>/dev/null || true" "$signal"
    done
    while status=0 && { wait "$job" || status=$?; } && kill -0 "$job" 2>/dev/null; do :; done
    trap - INT TERM
    [[ -z $caught ]] || exit $((128 + $(kill -l "$caught")))
    return "$status"
}

# supervise COMMAND...: runs it with this shell's input, and passes signals on to it.
supervise() {
    env --default-signal=INT,QUIT "$@" <&0 &
    await $!
}
