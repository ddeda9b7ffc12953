skyblue_add_tests(base)
