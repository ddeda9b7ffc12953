find_package(Stb REQUIRED)
skyblue_add_program(bench skyblue::skyblue d3d12 d3d11 dxgi d3dcompiler)
# src/ gives the harness and the baselines their plumbing. Skyblue's side uses the public API alone.
target_include_directories(bench PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${skyblue_SOURCE_DIR}/src)
target_include_directories(bench SYSTEM PRIVATE ${Stb_INCLUDE_DIR})
