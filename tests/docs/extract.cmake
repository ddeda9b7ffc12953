# Writes the code of the manual under ROOT to the folder OUT, for the build to compile.
#
# A `cpp` block with a `main` is a program. Any other is a function's body, which may use the Context
# of examples.cpp.in. An `hlsl` block that starts with `// NAME.hlsl` becomes that file. A comment on
# the line above a block says more:
#
#   <!-- given: sky::Mesh cube; void show(int); -->   declares what else it uses
#   <!-- file: PATH -->, <!-- from: PATH -->          it quotes all or part of a file: see check.cmake
cmake_minimum_required(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/markdown.cmake")

function(extract_block)
    if(language STREQUAL "hlsl" AND code MATCHES "^// ([a-z_]+\\.hlsl)\n")
        file(WRITE "${OUT}/${CMAKE_MATCH_1}" "${code}")
    endif()
    if(NOT language STREQUAL "cpp" OR tag MATCHES "^(file|from)$")
        return()
    endif()

    string(REGEX MATCHALL "#include [^\n]*\n" includes "${code}")
    list(JOIN includes "" includes)
    set_property(GLOBAL APPEND_STRING PROPERTY includes "${includes}")
    string(REGEX REPLACE "#include [^\n]*" "" code "${code}")

    string(MAKE_C_IDENTIFIER "${page}_${line}" name)
    set(located "#line ${line} \"${ROOT}/${page}\"\n${code}")
    if(code MATCHES "int main\\(")
        # Only the real main may leave its result out.
        string(REPLACE "int main(" "auto program(" located "${located}")
        set(example "namespace ${name} {\n${located}}")
    else()
        set(example "struct ${name} : Context {\n${value}\nvoid run() {\n${located}}\n};")
    endif()
    set_property(GLOBAL APPEND_STRING PROPERTY examples "\n${example}\n")
endfunction()

foreach(page IN LISTS pages)
    for_each_block("${page}" extract_block)
endforeach()
get_property(includes GLOBAL PROPERTY includes)
get_property(examples GLOBAL PROPERTY examples)
configure_file("${CMAKE_CURRENT_LIST_DIR}/examples.cpp.in" "${OUT}/examples.cpp" @ONLY)
