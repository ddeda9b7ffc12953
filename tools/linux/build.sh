# Configures and builds with CMake and Ninja, silently when there is nothing to do.

jobs=${SKYBLUE_JOBS:-$(nproc)}

# configure FOLDER CMAKE_OPTION...: starts afresh if the last attempt did not finish, or if the
# folder has moved, or the options or presets have changed.
configure() {
    local folder=$1 stamp
    shift
    stamp="$folder $* $cache $(cksum <"$checkout/CMakePresets.json")"
    [[ -f $folder/build.ninja && $(cat "$folder/configured" 2>/dev/null) == "$stamp" ]] && return
    say "configuring $folder"
    rm -f "$folder/configured"
    supervise cmake --fresh -B "$folder" "$@" --log-level=WARNING >"$folder/configure.log" ||
        die "CMake failed: see $folder/configure.log"
    echo "$stamp" >"$folder/configured"
}

# compile FOLDER [NINJA_ARGUMENT...]
compile() {
    local output filter status=0
    exec {output}> >(sed -uE '/^ninja: (Entering|no work)|Re-checking globbed/d' >&2)
    filter=$!
    supervise ninja -j "$jobs" -C "$@" </dev/null >&"$output" 2>&1 || status=$?
    exec {output}>&-
    wait "$filter"
    ((status == 0)) || die "the build failed"
}

# locked FOLDER COMMAND...: runs the command once no other ./run works in that folder.
locked() {
    local folder=$1 lock
    shift
    mkdir -p "$folder"
    exec {lock}>"$folder/lock"
    flock -n "$lock" || { say "waiting for another ./run in $folder" && flock "$lock"; }
    "$@"
    # A process that the command left behind, such as Wine's, must not keep the lock.
    flock -u "$lock"
    exec {lock}>&-
}

# build PRESET [NINJA_ARGUMENT...]
build() {
    local preset=$1 folder=$checkout/build/$1
    shift
    locked "$folder" configure "$folder" -S "$checkout" --preset "$preset"
    locked "$folder" compile "$folder" "$@"
}

# The names of the programs that a build folder can make.
programs_in() {
    ninja -C "$1" -t targets all | sed -n 's,^bin/\(.*\)\.exe: CXX_EXECUTABLE_LINKER.*,\1,p' | sort
}
