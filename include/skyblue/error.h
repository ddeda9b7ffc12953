#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace sky {

/// What went wrong. docs/diagnostics.md gives the cause and remedy of each.
enum class ErrorCode : std::uint8_t {
    invalid_argument,     ///< A value that the call does not accept.
    out_of_range,         ///< A draw, copy, update or view past the end of its resource.
    limit_exceeded,       ///< Input past one of the stated limits.
    unsupported,          ///< A feature that this API or adapter lacks.
    unsupported_format,   ///< A format that the device cannot use that way.
    file_not_found,       ///< No file at the path.
    file_access,          ///< A file that cannot be read or written.
    bad_file,             ///< A file that is damaged or of an unknown kind.
    shader_compile,       ///< HLSL that does not compile.
    shader_link,          ///< Stages whose signatures do not match.
    register_clash,       ///< Two bindings on one register.
    binding_unknown,      ///< A name that no shader declares.
    binding_missing,      ///< A binding that a shader reads and nothing set.
    binding_kind,         ///< A value of another kind than the shader declares.
    constants_size,       ///< A struct that does not fit its cbuffer.
    vertex_layout,        ///< A vertex that does not fit the shader's inputs.
    object_layout,        ///< Per-object data that does not fit the shader.
    missing_depth,        ///< A depth or stencil test in a pass with no such target.
    target_mismatch,      ///< Targets that do not fit each other or the shader.
    read_write_conflict,  ///< A resource that is read while the same pass writes it.
    wrong_usage,          ///< A resource that was not created for this use.
    pass_ended,           ///< A pass used after the next one began, or after submission.
    list_state,           ///< A command list that is closed, or is of the wrong queue.
    empty_handle,         ///< A default-constructed or moved-from handle.
    wrong_device,         ///< A resource of another device.
    no_adapter,           ///< No adapter can run the chosen API.
    out_of_memory,        ///< An allocation failed. The device still works.
    device_lost,          ///< The device was removed. See Device::recover.
    device_hung,          ///< The GPU did not finish in time.
    system,               ///< Windows or Direct3D refused a call.
};

/// The code as it is spelt in C++, such as "binding_missing".
std::string_view to_string(ErrorCode code);

/// The one exception type of Skyblue. `what()` is UTF-8, and names the object, what was expected
/// and the remedy.
class Error : public std::runtime_error {
public:
    /// A program may throw one of its own, for `sky::run` to report.
    Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

    /// The id to test for. The words of `what()` may change.
    [[nodiscard]] ErrorCode code() const noexcept { return code_; }

private:
    ErrorCode code_;
};

}  // namespace sky
