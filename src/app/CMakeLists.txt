skyblue_add_layer(app effects)
target_link_libraries(skyblue_app PRIVATE dwmapi shell32 user32)

# The whole library: the one target that a program links.
add_library(skyblue::skyblue ALIAS skyblue_app)
set_target_properties(skyblue_app PROPERTIES EXPORT_NAME skyblue)

if(MSVC)
    # Paths, titles and names are UTF-8, so a program's string literals must be.
    target_compile_options(skyblue_app INTERFACE $<$<COMPILE_LANGUAGE:CXX>:/utf-8>)
    target_link_options(skyblue_app INTERFACE
        "$<BUILD_INTERFACE:/NATVIS:${skyblue_SOURCE_DIR}/cmake/skyblue.natvis>"
        "$<INSTALL_INTERFACE:/NATVIS:$<INSTALL_PREFIX>/share/skyblue/skyblue.natvis>")
endif()
