skyblue_add_layer(effects gpu)
skyblue_add_shaders(skyblue_effects
    camera_motion.hlsl copy.hlsl sharpen.hlsl smaa_blend.hlsl smaa_edges.hlsl smaa_weights.hlsl
    ssaa.hlsl stillness.hlsl temporal.hlsl)
