# skyblue_add_shaders(<target> <file.hlsl>... [NAME <name>] [ENTRIES <stage>=<function>...]
#                     [DEFINES <macro>[=<value>]...] [INCLUDE_FOLDERS <folder>...])
#
# Compiles HLSL when <target> is built. Its sources then `#include "<name>.hlsl.h"` for the
# sky::CompiledShader `shaders::<name>`. The name is the file's stem unless NAME gives one. For
# variants of a file, call this once for each, with a NAME of its own:
#
#   skyblue_add_shaders(game blur.hlsl NAME blur_wide ENTRIES compute=blur DEFINES RADIUS=8)
#
# Call it in the CMakeLists.txt that made <target>.
function(skyblue_add_shaders target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" NAME "ENTRIES;DEFINES;INCLUDE_FOLDERS")
    list(LENGTH arg_UNPARSED_ARGUMENTS file_count)
    if(file_count EQUAL 0 OR (arg_NAME AND file_count GREATER 1))
        message(FATAL_ERROR "skyblue_add_shaders(${target}) needs a file, and only one with NAME.")
    endif()

    list(TRANSFORM arg_ENTRIES PREPEND -E)
    list(TRANSFORM arg_DEFINES PREPEND -D)
    set(options ${arg_ENTRIES} ${arg_DEFINES})
    foreach(include_folder IN LISTS arg_INCLUDE_FOLDERS)
        cmake_path(ABSOLUTE_PATH include_folder)
        list(APPEND options "-I${include_folder}")
    endforeach()

    set(emulator)
    if(CMAKE_CROSSCOMPILING)
        set(emulator ${CMAKE_CROSSCOMPILING_EMULATOR})
    endif()

    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}_shaders")
    foreach(file IN LISTS arg_UNPARSED_ARGUMENTS)
        cmake_path(ABSOLUTE_PATH file)
        set(name "${arg_NAME}")
        if(NOT name)
            cmake_path(GET file STEM LAST_ONLY name)
        endif()
        string(MAKE_C_IDENTIFIER "${name}" name)
        set(header "${folder}/${name}.hlsl.h")
        add_custom_command(OUTPUT "${header}"
            COMMAND ${emulator} $<TARGET_FILE:skyblue::shader_compiler>
                "${file}" "${header}" ${name} ${options}
            DEPENDS skyblue::shader_compiler "${file}"
            DEPFILE "${header}.d"
            COMMENT "Compiling the shader ${name}"
            VERBATIM)
        target_sources(${target} PRIVATE "${header}")
    endforeach()
    target_include_directories(${target} SYSTEM PRIVATE "${folder}")
endfunction()
