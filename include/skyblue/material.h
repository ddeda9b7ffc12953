#pragma once

#include <skyblue/buffer.h>
#include <skyblue/elements.h>
#include <skyblue/handle.h>
#include <skyblue/sampler.h>
#include <skyblue/texture.h>

#include <array>
#include <cstddef>
#include <initializer_list>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

namespace sky {

namespace detail {
class MaterialState;

/// A copy of some bytes, held in place if they are few.
class Constants {
public:
    explicit Constants(std::span<const std::byte> bytes);

    [[nodiscard]] std::span<const std::byte> bytes() const noexcept {
        return {large_.empty() ? small_.data() : large_.data(), size_};
    }

private:
    std::size_t size_;
    std::array<std::byte, 256> small_;
    std::vector<std::byte> large_;
};
}  // namespace detail

/// What an HLSL name stands for. It owns a copy of what it is given.
class Value {
public:
    /// All that a value can be.
    using Variant =
        std::variant<detail::Constants, TextureView, Buffer, Sampler, std::vector<Texture>>;

    /// A whole cbuffer, one of its members, or a global variable.
    template <Plain T>
    Value(const T& constants)
        : value_(detail::Constants(Elements(&constants, 1, sizeof(T)).bytes())) {}
    /// The same from a vector or a span.
    template <PlainArray Array>
        requires(!Plain<Array>)
    Value(const Array& constants) : value_(detail::Constants(Elements(constants).bytes())) {}
    Value(const Elements& constants) : value_(detail::Constants(constants.bytes())) {}

    /// A resource, which it keeps alive, or a sampler.
    Value(Texture texture) : value_(TextureView(std::move(texture))) {}
    Value(TextureView view) : value_(std::move(view)) {}
    Value(Buffer buffer) : value_(std::move(buffer)) {}
    Value(const Sampler& sampler) : value_(sampler) {}
    /// An array of textures. An unbounded one, `Texture2D all[]`, needs Capabilities::bindless.
    Value(std::vector<Texture> textures) : value_(std::move(textures)) {}

    /// What it holds.
    [[nodiscard]] const Variant& get() const noexcept { return value_; }

private:
    Variant value_;
};

/// A value under its name in HLSL.
struct Binding {
    std::string_view name;
    Value value;
};

/// A borrowed list of bindings: `{{"albedo", texture}, {"Light", light}}`, or a vector of them.
class Bindings : public std::span<const Binding> {
public:
    Bindings() = default;
    /// The list must outlive this object, as it does in a call.
    Bindings(std::initializer_list<Binding> list) noexcept : span(list.begin(), list.size()) {}
    Bindings(const std::vector<Binding>& list) noexcept : span(list) {}
};

/// A pipeline with the values that are fixed for it. What it leaves out comes from Pass::set.
class Material : public detail::Handle<detail::MaterialState> {
public:
    Material() = default;

    /// Adds values to a pipeline, or to another material, whose values of equal name they replace.
    /// A name that the compiler optimised away may still be given.
    Material(const Material& base, Bindings bindings);
};

}  // namespace sky
