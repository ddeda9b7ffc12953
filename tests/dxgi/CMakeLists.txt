skyblue_add_tests(dxgi skyblue_dxgi)
