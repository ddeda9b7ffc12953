#pragma once

#include "d3d11/pipelines.h"
#include "d3d11/queries.h"

namespace sky::d3d11 {

/// Replays a stream on the immediate context, as it is submitted.
class Encoder final : public backend::Encoder {
public:
    explicit Encoder(Device& device) : device_(device), context_(device.context()) {}

    void prepare(const backend::Stream& /*stream*/) override {}
    void reset() noexcept override {}
    void read_timestamps(std::span<double> seconds) override;
    void read_probes(std::span<backend::ProbeResult> results) override;

    /// Needs the queue mutex. Leaves nothing bound, so that the context keeps no resource alive.
    void replay(const backend::Stream& stream);

private:
    void flush_uploads();
    void clear_state();

    // Draws and dispatches: draws.cpp.
    void encode(const backend::Segment& segment);
    void encode(const backend::DynamicState& state);
    void encode(const backend::Draws& draws);
    void encode(const backend::Dispatch& dispatch);
    void bind(const Pipeline& pipeline);
    void bind(const backend::State& state);
    void bind(const backend::Geometry& geometry);
    void bind_writes(const Layout& layout, const backend::State& state);
    void bind_targets(std::span<ID3D11UnorderedAccessView* const> writes = {});
    void bind_constants(const Layout::Register& place, const backend::BufferRange& range);
    void bind_stream(UINT slot, const backend::BufferRange& range);
    void draw_indirect(const backend::Batch& batch);
    void unbind_resources();

    // Copies: transfers.cpp.
    void encode(const backend::CopyBuffer& copy);
    void encode(const backend::WriteTexture& write);
    void encode(const backend::CopyTexture& copy);
    void encode(const backend::Resolve& resolve);
    void encode(const backend::ReadBuffer& read);
    void encode(const backend::ReadTexture& read);
    void encode(const backend::SetCounter& set);
    void encode(const backend::CopyCounter& copy);
    void copy_bytes(const backend::BufferRange& source, ID3D11Resource* target, UINT offset);
    void copy_texels(const backend::TextureBox& source, ID3D11Resource* target, UINT subresource,
                     const Region& to);

    // The rest: encoder.cpp.
    void encode(const backend::BeginScope& scope);
    void encode(const backend::EndScope& scope);
    void encode(const backend::Timestamp& timestamp);
    void encode(const backend::BeginProbe& probe);
    void encode(const backend::EndProbe& probe);
    void encode(const backend::Native& commands);

    Device& device_;
    ID3D11DeviceContext1* context_;
    const backend::Stream* stream_ = nullptr;
    Queries clock_{device_, D3D11_QUERY_TIMESTAMP_DISJOINT};
    Queries timestamps_{device_, D3D11_QUERY_TIMESTAMP};
    Queries occlusion_{device_, D3D11_QUERY_OCCLUSION};
    Queries statistics_{device_, D3D11_QUERY_PIPELINE_STATISTICS};

    /// What the context has set.
    struct Bound {
        const backend::Attachments* attachments = nullptr;
        const Pipeline* pipeline = nullptr;
        const backend::State* state = nullptr;
        const backend::Geometry* geometry = nullptr;
        const backend::Objects* objects = nullptr;
        backend::DynamicState dynamic{};
        std::array<UINT, shader::stage_count>
            reads{};  ///< One past each stage's highest t register.
        UINT compute_writes = 0;
        bool graphics_writes = false;
    } bound_;
};

}  // namespace sky::d3d11
