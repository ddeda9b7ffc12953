# Layers depend only on those before them.
skyblue_add_folders(base image)
if(WIN32)
    skyblue_add_folders(platform shader shader_compiler backend dxgi d3d11 d3d12 gpu effects app)
    if(SKYBLUE_BUILD_UI)
        add_subdirectory(ui)
    endif()
endif()
