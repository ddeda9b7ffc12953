skyblue_add_program(skyblue_shader_compiler skyblue_shader)
target_include_directories(skyblue_shader_compiler PRIVATE ${skyblue_SOURCE_DIR}/src)
target_link_options(skyblue_shader_compiler PRIVATE $<$<BOOL:${MINGW}>:-municode>)
add_executable(skyblue::shader_compiler ALIAS skyblue_shader_compiler)
