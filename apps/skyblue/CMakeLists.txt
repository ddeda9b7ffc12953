find_package(glm CONFIG REQUIRED)
find_package(nlohmann_json 3.11 CONFIG REQUIRED)
find_package(Threads REQUIRED)

# Files to scenes. It needs no Windows, so its tests also run under the sanitizers.
file(GLOB sources CONFIGURE_DEPENDS gltf/* scene/* support/*)
add_library(viewer_scene STATIC ${sources})
skyblue_configure(viewer_scene)
target_include_directories(viewer_scene PUBLIC .)
target_link_libraries(viewer_scene
    PUBLIC skyblue_image glm::glm Threads::Threads PRIVATE nlohmann_json::nlohmann_json)
