# The starter project is built outside the checkout in both ways, and run on both APIs.
if(NOT SKYBLUE_INSTALL)
    return()
endif()
find_package(Git REQUIRED)

if(CMAKE_CROSSCOMPILING)
    set(toolchain -DCMAKE_TOOLCHAIN_FILE=${CMAKE_TOOLCHAIN_FILE})
    add_test(NAME package.script COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/script ${skyblue_SOURCE_DIR}/run)
else()
    set(toolchain -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER})
endif()

foreach(way installed fetched)
    add_test(NAME package.${way} COMMAND ${CMAKE_COMMAND} -DWAY=${way}
        -DCHECKOUT=${skyblue_SOURCE_DIR} -DBUILD=${skyblue_BINARY_DIR} -DCONFIG=$<CONFIG>
        -DTOOLCHAIN=${toolchain} -DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR} -DGIT=${GIT_EXECUTABLE}
        -DSTB=${Stb_INCLUDE_DIR} -DXXHASH=${XXHASH_INCLUDE_DIR} -DJUDGE=$<TARGET_FILE:test_samples>
        -P ${CMAKE_CURRENT_SOURCE_DIR}/consume.cmake)
    set_tests_properties(package.${way} PROPERTIES TIMEOUT 900)
endforeach()
set_tests_properties(package.fetched PROPERTIES PROCESSORS 2)

# For lint only.
add_library(starter_for_lint OBJECT EXCLUDE_FROM_ALL ${skyblue_SOURCE_DIR}/tools/starter/main.cpp)
skyblue_configure(starter_for_lint)
target_link_libraries(starter_for_lint PRIVATE skyblue::skyblue)
skyblue_add_shaders(starter_for_lint ${skyblue_SOURCE_DIR}/tools/starter/triangle.hlsl)
