find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
skyblue_add_layer(shader platform)
target_include_directories(skyblue_shader SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(skyblue_shader PRIVATE d3dcompiler)
