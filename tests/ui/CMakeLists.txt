skyblue_add_gpu_tests(ui skyblue::ui)
