skyblue_add_layer(gpu d3d12 d3d11 shader image)
skyblue_add_shaders(skyblue_gpu textures/halve.hlsl)
