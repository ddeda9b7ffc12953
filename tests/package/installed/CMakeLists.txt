cmake_minimum_required(VERSION 3.25)
project(installed LANGUAGES CXX)

add_subdirectory(starter)

# The optional layer comes only on request. With vcpkg it would need vcpkg's Dear ImGui too.
if(CMAKE_CROSSCOMPILING)
    find_package(skyblue 0.1 REQUIRED COMPONENTS ui)
    file(CONFIGURE OUTPUT ui.cpp CONTENT
        "#include <skyblue/ui.h>\nint main() { return !sky::ui() || !ImGui::GetVersion(); }\n")
    add_executable(with_ui ${PROJECT_BINARY_DIR}/ui.cpp)
    target_link_libraries(with_ui PRIVATE skyblue::ui)
endif()
