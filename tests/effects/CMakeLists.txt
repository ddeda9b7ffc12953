find_package(glm CONFIG REQUIRED)

# The scenes and measures that the tests and the report share.
add_library(effects_lab STATIC lab/film.cpp lab/picture.cpp lab/scenes.cpp)
skyblue_configure(effects_lab)
skyblue_add_shaders(effects_lab lab/cards.hlsl)
skyblue_add_shaders(effects_lab lab/cards.hlsl NAME card_motion ENTRIES vertex=vs_main pixel=motion)
target_include_directories(effects_lab PUBLIC . ../../src)
target_compile_definitions(effects_lab PUBLIC GLM_FORCE_DEPTH_ZERO_TO_ONE)
target_link_libraries(effects_lab PUBLIC skyblue_effects glm::glm)

add_subdirectory(report)
add_subdirectory(suite)
