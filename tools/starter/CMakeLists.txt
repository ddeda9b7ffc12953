cmake_minimum_required(VERSION 3.25)
project(my_app LANGUAGES CXX)

# Add `COMPONENTS ui` and link skyblue::ui for Dear ImGui.
find_package(skyblue REQUIRED)

add_executable(my_app main.cpp)
target_link_libraries(my_app PRIVATE skyblue::skyblue)

# Compiles the shader into the program, as shaders::triangle.
skyblue_add_shaders(my_app triangle.hlsl)
