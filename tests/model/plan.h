#pragma once

#include <functional>
#include <optional>
#include <random>
#include <set>

#include "base/text.h"
#include "model/shaders.h"

namespace model {

/// A readback, and what it must hold.
struct Expectation {
    std::string step;
    Words words;
    sky::Readback readback;
};

/// A list while its steps run.
struct Recording {
    sky::Device& gpu;
    const Shaders& shaders;
    sky::CommandList& list;
    std::optional<sky::Pass> pass{};
    std::vector<Expectation> expectations{};
};

struct Step {
    std::string text;
    std::function<void(Recording&)> run;
};

/// The pass that a list has open.
struct OpenPass {
    Place target{};  ///< Empty if the list has none.
    Word salt = 0;
    Place source{};  ///< From Pass::set.
    bool free_order = false;
    std::set<Word> painted{};  ///< In free order, where no two draws may meet.
};

/// The steps of one list.
struct Script {
    sky::Queue queue = sky::Queue::direct;
    bool closed_early = false;
    bool discarded = false;  ///< Its steps then leave the model as it is.
    std::vector<Step> steps{};
};

template <class T>
using Stock = std::vector<std::shared_ptr<T>>;

/// A program in the making. Each `plan_` function adds one step to `script`, if the stock allows,
/// and applies it to the model at once: lists are planned in the order of their submission.
class Plan {
public:
    explicit Plan(std::uint32_t seed) : random_(seed) {}

    Word word() { return static_cast<Word>(random_()); }
    Word below(std::size_t limit) { return word() % static_cast<Word>(limit); }
    Word between(Word least, Word most) { return least + below(most - least + 1); }
    bool one_in(Word chances) { return below(chances) == 0; }
    /// Random words below `limit`, if that is not 0.
    Words words(std::size_t count, Word limit = 0);
    /// A part of a place. Of a large one, a small part.
    sky::Region region(const sky::Region& whole);

    template <class T>
    std::shared_ptr<T> make(Stock<T>& stock, std::string_view kind) {
        auto item = std::make_shared<T>();
        static_cast<Item&>(*item) = {sky::concat(kind, items_made_++), round, list};
        return stock.emplace_back(std::move(item));
    }

    /// Any item that this list may use and that `suits` accepts. Null if there is none.
    template <class T, class Suits>
    std::shared_ptr<T> pick(const Stock<T>& stock, const Suits& suits) {
        Stock<T> candidates;
        for (const std::shared_ptr<T>& item : stock) {
            if ((item->round < round || item->list == list) && suits(*item))
                candidates.push_back(item);
        }
        return candidates.empty() ? nullptr : candidates[below(candidates.size())];
    }
    template <class T>
    std::shared_ptr<T> pick(const Stock<T>& stock) {
        return pick(stock, [](const T&) { return true; });
    }
    Place place(const std::function<bool(const Resource&)>& suits = [](const Resource&) {
        return true;
    });

    /// Numbers a step, and returns its text.
    std::string label(std::string_view text) { return sky::concat("step ", steps_++, ": ", text); }
    void add(std::string_view text, std::function<void(Recording&)> run) {
        script.steps.push_back({label(text), std::move(run)});
    }
    /// Whether the steps of this list will reach the GPU.
    [[nodiscard]] bool counts() const { return !script.discarded; }

    std::uint32_t round = 0;
    std::uint32_t list = 0;
    Script script;
    OpenPass pass;
    Stock<Resource> resources;
    Stock<Points> meshes;
    Stock<Look> looks;
    Stock<Replay> bundles;

private:
    std::mt19937 random_;
    std::uint32_t items_made_ = 0;
    std::uint32_t steps_ = 0;
};

std::string describe(const Place& place);
std::string describe(const Place& place, const sky::Region& region);

inline bool is_raw(const Resource& resource) { return resource.kind == Kind::raw; }
inline bool is_append(const Resource& resource) { return resource.kind == Kind::append; }

/// Calls `use` with the indices in the width that the mesh has.
void with_indices(const Words& indices, bool short_indices,
                  const std::function<void(const sky::Elements&)>& use);

// lifetimes.cpp
void plan_buffer(Plan& plan);
void plan_texture(Plan& plan);
void plan_mesh(Plan& plan);
void plan_material(Plan& plan);
void plan_drop(Plan& plan);
void plan_eviction(Plan& plan);

// transfers.cpp
void plan_update(Plan& plan);
void plan_index_update(Plan& plan);
void plan_copy(Plan& plan);
void plan_read(Plan& plan);
void plan_read(Plan& plan, const Place& place, const sky::Region& region);

// dispatches.cpp
void plan_dispatch(Plan& plan);
void plan_set_counter(Plan& plan);
void plan_copy_counter(Plan& plan);

// draws.cpp
void plan_pass(Plan& plan);
void plan_set(Plan& plan);
void plan_draws(Plan& plan);
void plan_transient_draw(Plan& plan);
void plan_indirect_draw(Plan& plan);
void plan_bundle(Plan& plan);
void plan_replay(Plan& plan);

}  // namespace model
