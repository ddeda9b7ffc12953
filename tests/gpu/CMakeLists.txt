skyblue_add_gpu_tests(gpu)
