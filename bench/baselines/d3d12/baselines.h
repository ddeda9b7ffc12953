#pragma once

#include "baselines/d3d12/gpu.h"

namespace bench::d3d12 {

class HandWritten final : public Baselines {
public:
    explicit HandWritten(std::string_view adapter) : gpu_(find_adapter(adapter).Get()) {}

    WorkPtr draw(const Scene& scene, Technique technique) override;
    WorkPtr create_buffers(std::span<const Bytes> contents) override;
    WorkPtr create_textures(const Picture& picture, std::uint32_t count, Staging staging) override;
    WorkPtr create_views(std::uint32_t count) override;
    WorkPtr resize_targets(sky::Size size) override;
    WorkPtr write_upload_memory(Bytes bytes) override;
    WorkPtr update_buffer(Bytes bytes, std::size_t piece) override;
    WorkPtr update_texture(const Picture& tile, std::uint32_t count) override;
    WorkPtr read_buffer(Bytes bytes) override;
    WorkPtr read_texture(const Picture& picture) override;
    WorkPtr chain_passes(std::uint32_t count) override;
    WorkPtr dispatch(const Stirring& job) override;
    WorkPtr generate_mips(const Picture& picture, std::uint32_t times) override;
    WorkPtr copy_mips(sky::Size size, std::uint32_t times) override;

private:
    Gpu gpu_;
};

}  // namespace bench::d3d12
