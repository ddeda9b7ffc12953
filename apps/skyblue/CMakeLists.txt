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

if(NOT WIN32)
    return()
endif()

# Scenes and textures to pictures.
file(GLOB sources CONFIGURE_DEPENDS view/*)
add_library(viewer_app STATIC ${sources})
skyblue_configure(viewer_app)
target_link_libraries(viewer_app PUBLIC viewer_scene skyblue::skyblue skyblue::ui)
skyblue_add_shaders(viewer_app shaders/backdrop.hlsl shaders/convert.hlsl shaders/prefilter.hlsl)
skyblue_add_shaders(viewer_app shaders/object.hlsl NAME object_plain)
skyblue_add_shaders(viewer_app shaders/object.hlsl NAME object_textured DEFINES TEXTURED)
skyblue_add_shaders(viewer_app shaders/object.hlsl NAME object_masked DEFINES TEXTURED MASKED)
skyblue_add_shaders(viewer_app shaders/shadow.hlsl NAME shadow_solid)
skyblue_add_shaders(viewer_app shaders/shadow.hlsl NAME shadow_masked DEFINES MASKED)
foreach(type float int uint)
    skyblue_add_shaders(viewer_app shaders/texels.hlsl NAME texels_${type}
        DEFINES TEXEL=${type}4)
endforeach()

file(GLOB sources CONFIGURE_DEPENDS commands/* info/*)
add_executable(skyblue ${sources})
skyblue_configure(skyblue)
target_compile_definitions(skyblue PRIVATE SKYBLUE_VERSION="${PROJECT_VERSION}")
target_link_libraries(skyblue PRIVATE viewer_app)
