#include "ui/statistics.h"

#include <imgui.h>

#include <algorithm>
#include <numeric>

#include "base/text.h"

namespace sky::detail {
namespace {

double mebibytes(std::uint64_t bytes) { return static_cast<double>(bytes) / (1 << 20); }

void show_scopes(const std::vector<ScopeTime>& scopes) {
    if (!ImGui::BeginTable("scopes", 3, ImGuiTableFlags_RowBg | ImGuiTableFlags_SizingFixedFit)) {
        return;
    }
    for (const char* heading : {"Scope", "GPU ms", "CPU ms"}) ImGui::TableSetupColumn(heading);
    ImGui::TableHeadersRow();
    for (const ScopeTime& scope : scopes) {
        ImGui::TableNextColumn();
        ImGui::Text("%*s%s", static_cast<int>(2 * scope.depth), "", scope.name.c_str());
        for (const double seconds : {scope.gpu_seconds, scope.cpu_seconds}) {
            ImGui::TableNextColumn();
            ImGui::Text("%6.2f", 1000 * seconds);
        }
    }
    ImGui::EndTable();
}

void show_work(const Counters& frame) {
    const std::string text =
        concat(frame.objects, " objects in ", frame.native_draws, " native draws\n",
               frame.dispatches, " dispatches, ", frame.barriers, " barriers");
    ImGui::TextUnformatted(text.c_str());
    ImGui::Text("%.2f MiB uploaded", mebibytes(frame.uploaded_bytes));
}

void show_memory(const Statistics& statistics, const MemoryBudget& video) {
    ImGui::Text("Resources %8.1f MiB", mebibytes(statistics.resource_bytes));
    ImGui::Text("Uploads   %8.1f MiB", mebibytes(statistics.upload_bytes));
    ImGui::Text("Recovery  %8.1f MiB", mebibytes(statistics.recovery_bytes));
    if (video.budget > 0) {
        ImGui::Text("Video     %8.1f of %.0f MiB", mebibytes(video.usage), mebibytes(video.budget));
    }
}

}  // namespace

void StatisticsPanel::add_frame(double seconds) noexcept {
    milliseconds_[frames_++ % milliseconds_.size()] = static_cast<float>(1000 * seconds);
}

void StatisticsPanel::show_frame_times() const {
    const std::size_t known = std::clamp<std::size_t>(frames_, 1, milliseconds_.size());
    const double mean = std::accumulate(milliseconds_.begin(), milliseconds_.end(), 0.0) /
                        static_cast<double>(known);
    const float worst = std::ranges::max(milliseconds_);
    ImGui::Text("%.2f ms, %.0f fps; worst %.1f ms", mean, mean > 0 ? 1000 / mean : 0,
                static_cast<double>(worst));
    const float em = ImGui::GetFontSize();
    ImGui::PlotLines("##frame times", milliseconds_.data(), static_cast<int>(milliseconds_.size()),
                     static_cast<int>(frames_ % milliseconds_.size()), nullptr, 0, 1.1f * worst,
                     {20 * em, 4 * em});
}

void StatisticsPanel::show() const {
    gpu_->set_profiling(true);
    const Statistics statistics = gpu_->statistics();
    show_frame_times();
    show_scopes(gpu_->scope_times());
    ImGui::Separator();
    show_work(statistics.frame);
    ImGui::Separator();
    show_memory(statistics, gpu_->memory_budget());
}

}  // namespace sky::detail
