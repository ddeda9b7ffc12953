skyblue_add_sample("${CMAKE_CURRENT_SOURCE_DIR}" skyblue::ui)
