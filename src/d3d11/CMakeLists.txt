skyblue_add_layer(d3d11 backend dxgi)
target_link_libraries(skyblue_d3d11 PRIVATE d3d11 dxguid)
