# The library does without this layer; the command and the samples do not.
if(SKYBLUE_BUILD_EXTRAS)
    set(need REQUIRED)
endif()
find_package(imgui MODULE GLOBAL ${need})
if(NOT imgui_FOUND)
    return()
endif()

skyblue_add_layer(ui app)
add_library(skyblue::ui ALIAS skyblue_ui)
target_link_libraries(skyblue_ui PUBLIC imgui::imgui)
skyblue_add_shaders(skyblue_ui ui.hlsl)
