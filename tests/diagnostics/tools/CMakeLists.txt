# A program of its own, since these tests need a process in which no device is alive.
skyblue_add_gpu_tests(microsoft_tools)
