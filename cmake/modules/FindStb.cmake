# Sets Stb_INCLUDE_DIR, as vcpkg's module of this name does.
include(FindPackageHandleStandardArgs)
find_path(Stb_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb)
find_package_handle_standard_args(Stb REQUIRED_VARS Stb_INCLUDE_DIR)
