skyblue_add_layer(d3d12 backend dxgi)
target_link_libraries(skyblue_d3d12 PRIVATE dxguid)
