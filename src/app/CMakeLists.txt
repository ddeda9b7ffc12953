skyblue_add_layer(app effects)
target_link_libraries(skyblue_app PRIVATE dwmapi shell32 user32)

# The whole library: the one target that a program links.
add_library(skyblue::skyblue ALIAS skyblue_app)
