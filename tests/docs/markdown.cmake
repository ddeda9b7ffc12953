# Reads the manual under ROOT. Code holds semicolons and brackets, so it never goes into a list.

file(GLOB pages RELATIVE "${ROOT}" "${ROOT}/*.md" "${ROOT}/docs/*.md")

# Calls the function `visit` for each fenced block of a page. It sees `language`, `code`, the first
# `line`, and the `tag` and `value` of a comment `<!-- tag: value -->` just above the block.
function(for_each_block page visit)
    file(READ "${ROOT}/${page}" rest)
    set(line 1)
    while(rest MATCHES "(\n<!-- ([a-z]+): ([^\n]*) -->)?\n```([a-z]*)\n")
        set(opening "${CMAKE_MATCH_0}")
        set(tag "${CMAKE_MATCH_2}")
        set(value "${CMAKE_MATCH_3}")
        set(language "${CMAKE_MATCH_4}")
        take_through("${opening}" prose)
        set(first_line ${line})
        take_through("```" code)
        block()
            set(line ${first_line})
            cmake_language(CALL ${visit})
        endblock()
    endwhile()
endfunction()

# Moves what precedes `mark` from `rest` to `result`, drops the mark, and advances `line`.
function(take_through mark result)
    string(FIND "${rest}" "${mark}" start)
    if(start EQUAL -1)
        message(FATAL_ERROR "${page}:${line}: this block of code has no end.")
    endif()
    string(SUBSTRING "${rest}" 0 ${start} ${result})
    string(LENGTH "${${result}}${mark}" end)
    string(SUBSTRING "${rest}" ${end} -1 rest)
    string(REGEX REPLACE "[^\n]+" "" breaks "${${result}}${mark}")
    string(LENGTH "${breaks}" count)
    math(EXPR line "${line} + ${count}")
    return(PROPAGATE ${result} rest line)
endfunction()
