skyblue_add_tests(shader skyblue_shader)
skyblue_add_shaders(test_shader shaders/tinted.hlsl)
skyblue_add_shaders(test_shader shaders/tinted.hlsl NAME tinted_fill
    ENTRIES compute=fill DEFINES GROUP=32)
