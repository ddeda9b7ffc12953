find_package(Stb REQUIRED)
skyblue_add_layer(image base)
target_include_directories(skyblue_image SYSTEM PRIVATE ${Stb_INCLUDE_DIR})
