# The parts that need no GPU.
skyblue_add_tests(app_parts skyblue::skyblue)
