skyblue_add_layer(backend platform)
