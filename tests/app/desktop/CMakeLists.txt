# A real window under a window manager, driven from outside and seen through X screenshots.
skyblue_add_program(desktop_probe skyblue::skyblue)
target_include_directories(desktop_probe PRIVATE ${skyblue_SOURCE_DIR}/src)
foreach(api d3d12 d3d11)
    add_test(NAME app.desktop.${api} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/drive ${api}
        $<TARGET_FILE:desktop_probe> $<TARGET_FILE:embedded>)
    set_tests_properties(app.desktop.${api} PROPERTIES TIMEOUT 600)
endforeach()
