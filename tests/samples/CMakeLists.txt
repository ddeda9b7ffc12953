skyblue_add_program(test_samples test_main skyblue_image)
set(pictures ${CMAKE_CURRENT_BINARY_DIR}/pictures)
add_test(NAME samples.length
    COMMAND test_samples -ts=length --sources ${skyblue_SOURCE_DIR}/samples)

# Runs a sample on both APIs with these arguments, and compares the two pictures. If
# pictures_test.cpp has a test case with the sample's name, that runs too.
function(skyblue_test_sample name)
    skyblue_test_on_both_apis(samples.${name} ${name}
        --size 320x180 --out ${pictures}/${name}.{api}.png ${ARGN})
    add_test(NAME samples.${name}.pictures
        COMMAND test_samples "-tc=any sample*,${name}" --pictures ${pictures}/${name})
    set_tests_properties(samples.${name}.d3d12 samples.${name}.d3d11 PROPERTIES
        FIXTURES_SETUP ${name})
    set_tests_properties(samples.${name}.pictures PROPERTIES FIXTURES_REQUIRED ${name})
endfunction()

skyblue_test_sample(sky_blue)
skyblue_test_sample(triangle)
skyblue_test_sample(textured_triangle --frames 31)
skyblue_test_sample(cubes)
skyblue_test_sample(shadows)
skyblue_test_sample(mirror)
skyblue_test_sample(particles --count 20000 --frames 3)
skyblue_test_sample(threads --frames 2)
skyblue_test_sample(picking --frames 2)
skyblue_test_sample(antialiasing --frames 4)

if(CMAKE_CROSSCOMPILING)
    foreach(api d3d12 d3d11)
        add_test(NAME samples.device_loss.${api}
            COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/lose_device ${api} $<TARGET_FILE:textured_triangle>)
    endforeach()
else()
    skyblue_test_on_both_apis(samples.embedded embedded --frames 3)
endif()
