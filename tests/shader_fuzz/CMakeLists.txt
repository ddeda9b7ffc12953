# The parts of src/shader that read bytes themselves have no Windows in them, so they run under the
# sanitizers of the native build.
if(WIN32)
    skyblue_add_tests(shader_fuzz skyblue_shader)
    return()
endif()
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
set(parts entries.cpp hash.cpp outline.cpp serialize.cpp)
list(TRANSFORM parts PREPEND ${skyblue_SOURCE_DIR}/src/shader/)
skyblue_add_tests(shader_fuzz)
target_sources(test_shader_fuzz PRIVATE ${parts})
target_include_directories(test_shader_fuzz SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
