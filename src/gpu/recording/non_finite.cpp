#include "gpu/recording/non_finite.h"

#include <cmath>
#include <cstring>

#include "base/text.h"

namespace sky::detail {
namespace {

bool has_non_finite(const std::byte* data, std::uint32_t size) {
    for (std::uint32_t offset = 0; offset + sizeof(float) <= size; offset += sizeof(float)) {
        float value = 0;
        std::memcpy(&value, data + offset, sizeof(value));
        if (!std::isfinite(value)) return true;
    }
    return false;
}

std::string search_cbuffer(const shader::Slot& slot, const std::byte* data) {
    for (const shader::Member& member : slot.members) {
        if (member.used && member.type.find("float") != std::string::npos &&
            has_non_finite(data + member.offset, member.size)) {
            return concat("'", member.name, "' (", member.type, ")");
        }
    }
    return {};
}

std::string search_object(const Program& program, const std::byte* data) {
    if (program.object_slot != nullptr) return search_cbuffer(*program.object_slot, data);
    for (const shader::Input& input : program.code.inputs) {
        if (!input.per_object) continue;
        const std::uint32_t size = input.components * 4;
        if (input.used && input.scalar == shader::Scalar::floating && has_non_finite(data, size))
            return concat("an object's ", input.semantic);
        data += size;
    }
    return {};
}

}  // namespace

std::string find_non_finite(const Journal& journal, const backend::Batch& batch,
                            const Program& program) {
    for (std::size_t i = 0; i < program.constant_slots.size(); ++i) {
        std::string place =
            search_cbuffer(*program.constant_slots[i], journal.uploaded(batch.state->constants[i]));
        if (!place.empty()) return place;
    }
    if (batch.objects == nullptr || batch.draws == nullptr) return {};
    const std::byte* objects = batch.objects->inline_data != nullptr
                                   ? batch.objects->inline_data
                                   : journal.uploaded(batch.objects->range);
    if (objects == nullptr) return {};
    for (const DrawArguments& draw : std::span(batch.draws, batch.count)) {
        for (std::size_t i = draw.first_instance; i < draw.first_instance + draw.instances; ++i) {
            std::string place = search_object(program, objects + i * batch.objects->range.stride);
            if (!place.empty()) return place;
        }
    }
    return {};
}

}  // namespace sky::detail
