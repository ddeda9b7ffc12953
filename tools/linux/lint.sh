# The checks behind `./run lint` and `./run format`.

project_sources() {
    (cd "$checkout" && find . \( -path ./build -o -path ./out -o -name '.?*' \) -prune -o \
        \( -name '*.cpp' -o -name '*.h' \) -printf "$checkout/%P\n")
}

format_all() { project_sources | xargs -d '\n' clang-format-19 -i; }
