# Gives one run of ./run its display and its Wine, and ends both with it.

export WINEDEBUG=${WINEDEBUG:--all} VKD3D_DEBUG=${VKD3D_DEBUG:-none}
export VKD3D_SHADER_DEBUG=${VKD3D_SHADER_DEBUG:-none}
# Microsoft's compiler; no crash dialog; no offer to install Mono or Gecko; no menu entries; and
# Wine's own d3d12.dll, although the referee's lies beside the programs.
export WINEDLLOVERRIDES="d3dcompiler_47=n;winedbg.exe,winemenubuilder.exe,mscoree,mshtml=d;d3d12=b"
wineserver=/usr/lib/wine/wineserver64
own_display=
scratch=

start_display() {
    [[ -n ${DISPLAY:-} ]] && xdotool getdisplaygeometry &>/dev/null && return
    mkfifo "$scratch/display"
    # In a session of its own, so that Ctrl+C does not take the display from under the program.
    setsid Xvfb -displayfd 3 -screen 0 1920x1080x24 -nolisten tcp -noreset 3>"$scratch/display" \
        &>"$scratch/xvfb.log" &
    own_display=$!
    local number
    read -r number <"$scratch/display" || die "Xvfb did not start: $(cat "$scratch/xvfb.log")"
    export DISPLAY=:$number
    unset WAYLAND_DISPLAY
}

make_prefix() {
    say "making the Wine prefix (once)"
    WINEPREFIX=$1 wine wineboot --init &>"$scratch/wineboot.log" ||
        die "Wine does not start on this host: $(cat "$scratch/wineboot.log")"
    WINEPREFIX=$1 $wineserver --wait
    cp "$cache/compiler/d3dcompiler_47.dll" "$1/drive_c/windows/system32/"
}

stop_wine() {
    trap '' INT TERM
    # On SIGINT the server ends Wine's services, which would outlive it after a SIGKILL.
    [[ -z ${WINEPREFIX:-} ]] || $wineserver --kill 2>/dev/null || true
    [[ -z $own_display ]] || kill "$own_display" 2>/dev/null || true
    rm -rf "$scratch"
}

# Each run has a prefix of its own over the one shared drive, and so a server of its own: runs
# side by side cannot end each other's programs.
start_wine() {
    # Debian's wineserver crashes if TMPDIR is set.
    unset WINEPREFIX TMPDIR
    scratch=$(mktemp -d /tmp/wine-XXXXXX)
    trap stop_wine EXIT
    start_display
    once "$cache/prefix" make_prefix
    export WINEPREFIX=$scratch/prefix
    mkdir -p "$WINEPREFIX/dosdevices"
    cp "$cache"/prefix/*.reg "$WINEPREFIX"
    # This names the folder in /tmp that holds the server's socket.
    (umask 377 && printf %s "${scratch##*/}" >"$WINEPREFIX/wineserver")
    echo disable >"$WINEPREFIX/.update-timestamp"
    ln -s "$cache/prefix/drive_c" "$WINEPREFIX/drive_c"
    ln -s ../drive_c "$WINEPREFIX/dosdevices/c:"
    ln -s / "$WINEPREFIX/dosdevices/z:"
    # Wine's services start now, so that they inherit no pipe that a caller waits on.
    $wineserver --persistent &>/dev/null
    wine cmd /c exit &>"$scratch/wine.log" </dev/null ||
        die "Wine does not start on this host: $(cat "$scratch/wine.log")"
}

# Keeps Wine's desktop process running, by way of a small window. Otherwise a test starts it, it
# inherits that test's output, and CTest waits on the test for as long as others use the desktop.
hold_desktop() {
    wine winver &>/dev/null </dev/null &
    timeout 60 xdotool search --sync --class winver.exe >/dev/null ||
        die "Wine shows no window on the tests' display."
}
