# The referee relies on how Wine lays out its objects. On Windows the debug layer does its job.
if(NOT CMAKE_CROSSCOMPILING)
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp src/*.h)
add_library(referee SHARED ${sources} src/d3d12.def)
target_link_libraries(referee PRIVATE dxgi dxguid)
set_target_properties(referee PROPERTIES PREFIX "" OUTPUT_NAME d3d12 ARCHIVE_OUTPUT_NAME referee)

file(GLOB sources CONFIGURE_DEPENDS selftest/*.cpp selftest/*.h)
add_executable(referee_selftest ${sources})
target_link_libraries(referee_selftest PRIVATE dxgi dxguid d3dcompiler)
add_dependencies(referee_selftest referee)

foreach(target referee referee_selftest)
    skyblue_configure(${target})
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endforeach()
target_compile_options(referee PRIVATE -O1 -fno-strict-aliasing)
target_compile_options(referee_selftest PRIVATE -O0)

add_test(NAME referee COMMAND referee_selftest)
# Each case makes descriptor heaps, which are dear on lavapipe unless vkd3d emulates them.
set_tests_properties(referee PROPERTIES ENVIRONMENT VKD3D_CONFIG=virtual_heaps
    ENVIRONMENT_MODIFICATION "WINEDLLOVERRIDES=string_append:\;d3d12=n,b" TIMEOUT 300)
