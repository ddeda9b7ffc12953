#pragma once

#include "backend/commands.h"
#include "gpu/pipelines/program.h"
#include "gpu/pipelines/values.h"
#include "gpu/resources/samplers.h"

// How textures, buffers and samplers fill a program's slots.
namespace sky::detail {

struct BoundView {
    backend::View* view = nullptr;
    std::shared_ptr<Object> owner;  ///< Of the view.
    /// What has the state, if the view covers all of it: reading that twice is one use.
    const Object* whole = nullptr;
    backend::Use use{};
    const TextureState* texture = nullptr;  ///< Whose storage `owner` was.
};

/// Checks the values of a table's slots, and appends one view for each of its descriptors.
void bind_table(const Layout& layout, std::size_t table, const Sources& sources,
                std::vector<BoundView>& views);

/// The program's samplers, from values or else from their names. If one is missing, that is an
/// error if `required`, and otherwise there is no list.
std::optional<SamplerList> gather_samplers(const Program& program, const Sources& sources,
                                           bool required);

}  // namespace sky::detail
