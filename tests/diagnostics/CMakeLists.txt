skyblue_add_folders(device tools)
