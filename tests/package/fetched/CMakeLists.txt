cmake_minimum_required(VERSION 3.25)
project(fetched LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(skyblue GIT_REPOSITORY "${REPOSITORY}" GIT_TAG main OVERRIDE_FIND_PACKAGE)
FetchContent_MakeAvailable(skyblue)

get_directory_property(folders DIRECTORY "${skyblue_SOURCE_DIR}" SUBDIRECTORIES)
if(NOT folders STREQUAL "${skyblue_SOURCE_DIR}/src" OR TARGET skyblue::ui)
    message(FATAL_ERROR "As a subproject, Skyblue builds more than its core: ${folders}")
endif()

add_subdirectory(starter)
