find_package(glm CONFIG REQUIRED)

file(GLOB pages CONFIGURE_DEPENDS ${skyblue_SOURCE_DIR}/*.md ${skyblue_SOURCE_DIR}/docs/*.md)
set(examples ${CMAKE_CURRENT_BINARY_DIR}/examples.cpp)
set(shaders crate.hlsl sprite.hlsl)
list(TRANSFORM shaders PREPEND ${CMAKE_CURRENT_BINARY_DIR}/)

add_custom_command(OUTPUT ${examples} ${shaders}
    COMMAND ${CMAKE_COMMAND} -DROOT=${skyblue_SOURCE_DIR} -DOUT=${CMAKE_CURRENT_BINARY_DIR}
        -P ${CMAKE_CURRENT_SOURCE_DIR}/extract.cmake
    DEPENDS ${pages} extract.cmake markdown.cmake examples.cpp.in
    COMMENT "Extracting the code of the manual"
    VERBATIM)

# The examples are compiled and never linked. They leave variables unused, and reuse names.
add_library(docs_examples OBJECT ${examples})
skyblue_configure(docs_examples)
target_link_libraries(docs_examples PRIVATE skyblue::ui glm::glm)
skyblue_add_shaders(docs_examples ${shaders})
if(MSVC)
    target_compile_options(docs_examples PRIVATE /Od /wd4101 /wd4189 /wd4458)
else()
    target_compile_options(docs_examples PRIVATE -O0 -Wno-unused-variable -Wno-shadow)
endif()

add_test(NAME docs COMMAND ${CMAKE_COMMAND} -DROOT=${skyblue_SOURCE_DIR}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/check.cmake)
