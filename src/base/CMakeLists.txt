find_package(Threads REQUIRED)
skyblue_add_layer(base)
target_link_libraries(skyblue_base PRIVATE Threads::Threads)
