foreach(api d3d12 d3d11)
    set(launcher ${CMAKE_CROSSCOMPILING_EMULATOR})
    if(CMAKE_CROSSCOMPILING AND api STREQUAL d3d12)
        set(launcher ${skyblue_SOURCE_DIR}/tools/linux/refereed)
    endif()
    add_test(NAME bench.${api} COMMAND ${CMAKE_COMMAND} "-DLAUNCHER=${launcher}"
        -DBENCH=$<TARGET_FILE:bench> -DAPI=${api} -P ${CMAKE_CURRENT_SOURCE_DIR}/quick_run.cmake)
    set_tests_properties(bench.${api} PROPERTIES TIMEOUT 600)
endforeach()
