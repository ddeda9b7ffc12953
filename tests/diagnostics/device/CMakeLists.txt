find_package(nlohmann_json CONFIG REQUIRED)
skyblue_add_gpu_tests(diagnostics nlohmann_json::nlohmann_json)
