skyblue_add_layer(platform base)
