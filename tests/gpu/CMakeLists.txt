skyblue_add_gpu_tests(gpu)
skyblue_test_on_both_apis(gpu.least_hardware test_gpu --hardware least)
