#include <skyblue/error.h>

#include "base/text.h"

namespace sky {

std::string_view to_string(ErrorCode code) {
    switch (code) {
        case ErrorCode::invalid_argument: return "invalid_argument";
        case ErrorCode::out_of_range: return "out_of_range";
        case ErrorCode::limit_exceeded: return "limit_exceeded";
        case ErrorCode::unsupported: return "unsupported";
        case ErrorCode::unsupported_format: return "unsupported_format";
        case ErrorCode::file_not_found: return "file_not_found";
        case ErrorCode::file_access: return "file_access";
        case ErrorCode::bad_file: return "bad_file";
        case ErrorCode::shader_compile: return "shader_compile";
        case ErrorCode::shader_link: return "shader_link";
        case ErrorCode::register_clash: return "register_clash";
        case ErrorCode::binding_unknown: return "binding_unknown";
        case ErrorCode::binding_missing: return "binding_missing";
        case ErrorCode::binding_kind: return "binding_kind";
        case ErrorCode::constants_size: return "constants_size";
        case ErrorCode::vertex_layout: return "vertex_layout";
        case ErrorCode::object_layout: return "object_layout";
        case ErrorCode::missing_depth: return "missing_depth";
        case ErrorCode::target_mismatch: return "target_mismatch";
        case ErrorCode::read_write_conflict: return "read_write_conflict";
        case ErrorCode::wrong_usage: return "wrong_usage";
        case ErrorCode::pass_ended: return "pass_ended";
        case ErrorCode::list_state: return "list_state";
        case ErrorCode::empty_handle: return "empty_handle";
        case ErrorCode::wrong_device: return "wrong_device";
        case ErrorCode::no_adapter: return "no_adapter";
        case ErrorCode::out_of_memory: return "out_of_memory";
        case ErrorCode::device_lost: return "device_lost";
        case ErrorCode::device_hung: return "device_hung";
        case ErrorCode::system: return "system";
    }
    return "unknown";
}

void throw_error(ErrorCode code, std::initializer_list<TextPiece> message) {
    throw Error(code, join_pieces(message));
}

}  // namespace sky
