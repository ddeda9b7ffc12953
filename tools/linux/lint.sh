# The checks behind `./run lint` and `./run format`.

project_sources() {
    (cd "$checkout" && find . \( -path ./build -o -path ./out -o -name '.?*' \) -prune -o \
        \( -name '*.cpp' -o -name '*.h' \) -printf "$checkout/%P\n")
}

format_all() { project_sources | xargs -d '\n' clang-format-19 -i; }

clang_build=$checkout/build/clang

# The clang preset compiles each target as one unity file. This lists their objects.
clang_objects() {
    ninja -C "$clang_build" -t targets all | sed -n 's/\(.*\.obj\): CXX_COMPILER.*/\1/p'
}

# The project's own source files in an object.
sources_in() {
    local unit
    unit=$(ninja -C "$clang_build" -t query "$1" | sed -n '3s/^ *//p')
    [[ $unit == /* ]] || unit=$clang_build/$unit
    if [[ $unit == */Unity/* ]]; then sed -n 's/^#include "\(.*\)"/\1/p' "$unit"; else echo "$unit"; fi |
        grep -F "$checkout/" || true
}

# holds SOURCES FILE: a header goes with the sources in its folder.
holds() {
    case $2 in
        "$checkout"/include/*) [[ $1 == */public_headers.cpp ]] ;;
        *.h) sed 's,/[^/]*$,,' <<<"$1" | grep -qxF "${2%/*}" ;;
        *) grep -qxF "$2" <<<"$1" ;;
    esac
}

# The objects that hold any of these files.
objects_holding() {
    local object sources file
    for object in $(clang_objects); do
        sources=$(sources_in "$object")
        for file; do
            if holds "$sources" "$file"; then echo "$object" && break; fi
        done
    done
}

as_regex() { sed 's/[][\.*^$+?(){}|]/\\&/g' | paste -sd '|'; }

# lint [FILE...]: a folder stands for the sources in it. Every check runs, even after one fails.
lint() {
    local files=() objects=() whole=() path filter failed=()
    if (($# == 0)); then
        mapfile -t files < <(project_sources)
        filter="^($(as_regex <<<"$checkout"))/(include|src|apps|samples|bench|tests)/"
    else
        for path; do
            [[ -e $path ]] || die "there is no file $path"
            mapfile -t -O ${#files[@]} files < <(find "$(realpath "$path")" -name '*.cpp' -o -name '*.h')
        done
        ((${#files[@]})) || die "lint checks .cpp and .h files, and was given none"
        filter="^($(printf '%s\n' "${files[@]}" | as_regex))$"
    fi

    clang-format-19 --dry-run -Werror "${files[@]}" || failed+=("format (./run format mends it)")
    (cd "$checkout" && tools/linux/check-layers "${files[@]#"$checkout"/}") || failed+=(layers)

    build clang build.ninja
    mapfile -t objects < <(objects_holding "${files[@]}")
    ((${#objects[@]})) || die "no target holds these files: name a .cpp file that includes them"
    (($#)) || whole=(all)
    if (build clang -k 0 "${whole[@]}" "${objects[@]}"); then
        (cd "$clang_build" && printf '%s\n' "${objects[@]}" |
            xargs -n 1 -P "${SKYBLUE_JOBS:-$(nproc)}" "$checkout/tools/linux/tidy-unit" "$filter") ||
            failed+=(clang-tidy)
    else
        failed+=("the Clang build")
    fi

    ((${#failed[@]} == 0)) || die "lint failed: $(printf '%s; ' "${failed[@]}" | sed 's/; $//')"
    say "lint passed: ${#files[@]} files in ${#objects[@]} targets"
}
