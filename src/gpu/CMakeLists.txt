skyblue_add_layer(gpu d3d12 d3d11 shader image)

foreach(kind IN ITEMS evenly any)
    foreach(levels RANGE 2 6)
        skyblue_add_shaders(skyblue_gpu textures/mips_planes.hlsl NAME mips_${kind}_${levels}
            ENTRIES compute=halve_${kind} DEFINES LEVELS=${levels})
    endforeach()
endforeach()
foreach(type IN ITEMS line plane volume)
    string(TOUPPER ${type} macro)
    skyblue_add_shaders(skyblue_gpu textures/mips_level.hlsl NAME mips_${type}
        ENTRIES compute=cs DEFINES ${macro})
endforeach()
skyblue_add_shaders(skyblue_gpu textures/mips_level.hlsl NAME mips_drawn)
skyblue_add_shaders(skyblue_gpu recording/read_depth.hlsl)
