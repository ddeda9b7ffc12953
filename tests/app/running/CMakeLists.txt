skyblue_add_gpu_tests(app skyblue::skyblue)
