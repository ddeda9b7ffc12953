skyblue_add_gpu_tests(model)
# Its files are small and share their headers, so one unit builds in a third of the time.
set_target_properties(test_model PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
skyblue_test_on_both_apis(model.least test_model --hardware least --seed 101 --seeds 6)
if(CMAKE_CROSSCOMPILING)
    add_test(NAME model.vulkan COMMAND ${skyblue_SOURCE_DIR}/tools/linux/validated
        $<TARGET_FILE:test_model> --api d3d12 --seed 201 --seeds 6)
endif()
