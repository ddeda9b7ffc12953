add_library(test_models OBJECT model.cpp)
skyblue_configure(test_models)
target_link_libraries(test_models PUBLIC test_main skyblue_image)

add_subdirectory(scene)
if(TARGET skyblue)
    skyblue_add_folders(command)
endif()
