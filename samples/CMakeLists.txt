find_package(glm CONFIG REQUIRED)

# Makes a program from a folder's sources, and copies its other files beside it. All programs share
# one folder, so name an asset after its sample. Further arguments are libraries.
function(skyblue_add_sample folder)
    cmake_path(GET folder FILENAME name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp" "${folder}/*.h")
    add_executable(${name} ${sources})
    skyblue_configure(${name})
    target_link_libraries(${name} PRIVATE skyblue::skyblue glm::glm ${ARGN})
    target_compile_definitions(${name} PRIVATE GLM_FORCE_DEPTH_ZERO_TO_ONE)

    get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
    set(bin "${PROJECT_BINARY_DIR}/bin$<$<BOOL:${multi_config}>:/$<CONFIG>>")
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${bin}")
    file(GLOB_RECURSE assets CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/*")
    list(FILTER assets EXCLUDE REGEX "\\.(cpp|h|md)$|^CMakeLists\\.txt$")
    foreach(asset IN LISTS assets)
        add_custom_command(OUTPUT "${bin}/${asset}" DEPENDS "${folder}/${asset}"
            COMMAND ${CMAKE_COMMAND} -E copy "${folder}/${asset}" "${bin}/${asset}"
            COMMENT "Copying ${asset}" VERBATIM)
        target_sources(${name} PRIVATE "${bin}/${asset}")
    endforeach()
endfunction()

# Each subfolder is a sample. One that needs more has a CMakeLists.txt, which calls the function.
file(GLOB entries CONFIGURE_DEPENDS *)
foreach(entry IN LISTS entries)
    if(EXISTS "${entry}/CMakeLists.txt")
        add_subdirectory("${entry}")
    elseif(IS_DIRECTORY "${entry}")
        skyblue_add_sample("${entry}")
    endif()
endforeach()
