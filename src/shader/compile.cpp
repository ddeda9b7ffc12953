#include "shader/compile.h"

#include <skyblue/log.h>

#include <algorithm>
#include <utility>

#include "base/files.h"
#include "base/filesystem.h"
#include "base/parallel.h"
#include "base/text.h"
#include "platform/assets.h"
#include "shader/archive.h"
#include "shader/cache.h"
#include "shader/entries.h"
#include "shader/fxc.h"
#include "shader/reflect.h"

namespace sky::shader {
namespace {

// What all stages gave. They see the same source, so mostly say the same.
struct Attempt {
    std::vector<std::vector<std::byte>> blobs{};
    std::vector<Message> errors{};
    std::vector<Message> warnings{};
    bool succeeded = true;

    void add(Outcome outcome) {
        succeeded = succeeded && outcome.succeeded;
        blobs.push_back(std::move(outcome.bytes));
        for (Message& message : outcome.messages) {
            auto& list = outcome.succeeded || message.is_warning() ? warnings : errors;
            if (std::ranges::find(list, message) == list.end()) list.push_back(std::move(message));
        }
    }

    [[nodiscard]] bool has_error(std::string_view number) const {
        return std::ranges::any_of(errors,
                                   [&](const Message& error) { return error.is_error(number); });
    }

    // How model 5.0 says that two resources, or two cbuffers, have one register.
    [[nodiscard]] bool has_overlap() const { return has_error("X4500") || has_error("X4578"); }

    void throw_if_failed() const {
        if (succeeded) return;
        std::string text;
        for (const Message& error : errors.empty() ? warnings : errors) {
            text += concat(text.empty() ? "" : "\n", to_text(error));
        }
        if (has_overlap() || has_error("X4610")) {
            fail(ErrorCode::register_clash, text, "\nGive each binding a register of its own.");
        }
        if (has_error("X4609")) {
            fail(ErrorCode::register_clash, text,
                 "\nAn unbounded array takes every register after its first. Give each one a space "
                 "of its own, as in: Texture2D all[] : register(t0, space1);");
        }
        fail(ErrorCode::shader_compile, text);
    }
};

Attempt compile_stages(const Job& job, const Entries& entries, Model model) {
    std::vector<std::size_t> stages;
    for (std::size_t stage = 0; stage < stage_count; ++stage) {
        if (!(entries.*entry_members[stage]).empty()) stages.push_back(stage);
    }
    std::vector<Outcome> outcomes(stages.size());
    parallel_for(stages.size(), [&](std::size_t i) {
        outcomes[i] = compile_stage(job, static_cast<Stage>(stages[i]),
                                    entries.*entry_members[stages[i]], model);
    });
    Attempt attempt;
    for (Outcome& outcome : outcomes) attempt.add(std::move(outcome));
    return attempt;
}

Outline read_outline(const Job& job) {
    Attempt attempt;
    attempt.add(preprocess(job));
    attempt.throw_if_failed();
    const std::vector<std::byte>& text = attempt.blobs.front();
    return outline_of({reinterpret_cast<const char*>(text.data()), text.size()});
}

Entries entries_of(const Job& job, const Outline& outline, const Entries& named,
                   std::string_view name) {
    try {
        return choose_entries(named, outline.functions, name);
    } catch (const Error&) {
        // A syntax error can hide the entries, and is then the thing to report.
        Attempt attempt;
        attempt.add(compile_stage(job, Stage::vertex, "no_such_entry", Model::sm5_1));
        std::erase_if(attempt.errors, [](const Message& error) { return error.is_error("X3501"); });
        if (!attempt.errors.empty()) attempt.throw_if_failed();
        throw;
    }
}

// Model 5.0 reflects an array only as far as its last element in use. Model 5.1 tells its size.
// Arrays of samplers stay short: the compiler gives the rest of their registers to other samplers.
void restore_array_sizes(Program& program, const Job& job, const Entries& entries,
                         const Outline& outline) {
    const auto is_array = [&](const Slot& slot) {
        return slot.kind != SlotKind::constants && slot.kind != SlotKind::sampler &&
               std::ranges::count(outline.arrays, slot.name) > 0;
    };
    if (std::ranges::none_of(program.slots, is_array)) return;
    const Attempt newer = compile_stages(job, entries, Model::sm5_1);
    if (!newer.succeeded) return;
    for (const std::vector<std::byte>& blob : newer.blobs) {
        for (const Slot& whole : reflect(blob, program.name).slots) {
            for (Slot& slot : program.slots) {
                if (is_array(slot) && slot.name == whole.name && slot.kind == whole.kind)
                    slot.count = whole.count;
            }
        }
    }
}

// The compiler says "cbuffer bank 0 used more than once", with no line and no names.
void name_clashing_cbuffers(Attempt& attempt, const Outline& outline) {
    for (Message& error : attempt.errors) {
        if (!error.is_error("X4578")) continue;
        for (const auto& [place, names] : outline.cbuffers_by_register) {
            if (error.text.find(concat("bank ", place.substr(place.empty() ? 0 : 1), " ")) ==
                std::string::npos)
                continue;
            error.text += concat(": register ", place, " is asked for");
            for (const std::string& name : names) {
                error.text += concat(&name == names.data() ? " by '" : " and '", name, "'");
            }
        }
    }
}

Program build(const Job& job, const Entries& named, std::string_view name) {
    Outline outline = read_outline(job);
    const Entries entries = entries_of(job, outline, named, name);

    Attempt attempt = compile_stages(job, entries, Model::sm5_0);
    std::string why_d3d12;
    if (!attempt.succeeded) {
        if (!attempt.errors.empty()) why_d3d12 = to_text(attempt.errors.front());
        name_clashing_cbuffers(attempt, outline);
        Attempt newer = compile_stages(job, entries, Model::sm5_1);
        // Of two bindings on one register, model 5.0 tells more.
        if (newer.succeeded || !attempt.has_overlap()) attempt = std::move(newer);
    }
    attempt.throw_if_failed();
    for (const Message& warning : attempt.warnings) log(Severity::warning, to_text(warning));

    Program program = link({attempt.blobs.begin(), attempt.blobs.end()}, name);
    if (!program.needs_d3d12) restore_array_sizes(program, job, entries, outline);
    program.declared = std::move(outline.globals);
    program.why_d3d12 = std::move(why_d3d12);
    return program;
}

// As with any asset, a relative folder is sought in the current folder and beside the program.
std::vector<Path> search_folders(const Options& options, bool from_text) {
    std::vector<Path> given = options.include_folders;
    if (from_text) given.emplace_back(".");
    std::vector<Path> folders;
    for (const Path& folder : given) {
        const Path here = normal_path(folder);
        const Path beside =
            normal_path(to_filesystem(platform::program_folder()) / to_filesystem(folder));
        folders.push_back(here);
        if (beside.utf8() != here.utf8()) folders.push_back(beside);
    }
    return folders;
}

// The includes are not known yet: the entry lists them.
std::uint64_t cache_key(const Path& file, std::span<const std::byte> bytes, const Options& options,
                        const std::vector<Path>& folders) {
    Writer writer;
    writer(compiler_identity(), file, hash_bytes(bytes), folders);
    for (const auto member : entry_members) writer(options.entries.*member);
    for (const Define& define : options.defines) writer(define.name, define.value);
    return writer.hash();
}

// With `found_only`, leaves out the places where an include was sought in vain.
std::vector<Path> paths_of(const Sources& sources, bool found_only) {
    std::vector<Path> paths;
    if (!sources.main().path.empty()) paths.push_back(sources.main().path);
    for (const Dependency& dependency : sources.dependencies()) {
        if (dependency.hash || !found_only) paths.push_back(dependency.path);
    }
    return paths;
}

Program compile(const Path& file, std::span<const std::byte> bytes, const std::string& name,
                const Options& options) {
    const std::vector<Path> folders = search_folders(options, file.empty());
    const Cache cache = Cache::from_environment();
    const std::uint64_t key = cache_key(file, bytes, options, folders);
    if (std::optional<Program> cached = cache.load(key)) {
        cached->name = name;
        return std::move(*cached);
    }

    Sources sources(file, file.empty() ? name : file.utf8(), bytes);
    try {
        Program program = build({sources, options.defines, folders}, options.entries, name);
        program.files = paths_of(sources, true);
        cache.store(key, program, sources.dependencies());
        return program;
    } catch (const Error&) {
        if (options.paths_on_failure != nullptr) {
            *options.paths_on_failure = paths_of(sources, false);
        }
        throw;
    }
}

}  // namespace

Program compile_file(const Path& file, const Options& options) {
    const Path path = normal_path(platform::find_asset(file));
    return compile(path, read_file(path, max_source_size),
                   options.name.empty() ? file_name(file) : options.name, options);
}

Program compile_text(std::string_view hlsl, const Options& options) {
    return compile({}, std::as_bytes(std::span(hlsl)),
                   options.name.empty() ? "shader" : options.name, options);
}

}  // namespace sky::shader
