#include "image/png/deflate.h"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <queue>
#include <utility>

#include "image/bytes.h"

namespace sky {
namespace {

constexpr std::size_t symbol_count = 286;
constexpr std::uint32_t end_of_block = 256;
constexpr std::uint32_t longest_code = 15;
constexpr std::size_t longest_run = 258;

using SymbolTable = std::array<std::uint32_t, symbol_count>;

/// Bits in the order that they are written, lowest first.
struct Bits {
    std::uint32_t value = 0;
    std::uint32_t count = 0;
};

/// Writes to memory that has 8 bytes to spare.
class BitWriter {
public:
    explicit BitWriter(std::byte* out) : out_(out) {}

    void put(Bits bits) {
        pending_ |= std::uint64_t{bits.value} << count_;
        count_ += bits.count;
        store_bytes(out_, pending_);
        out_ += count_ / 8;
        pending_ >>= count_ & ~7U;
        count_ %= 8;
    }
    void pad_to_byte() { put({0, (8 - count_) % 8}); }
    [[nodiscard]] std::byte* position() const { return out_; }

private:
    std::byte* out_;
    std::uint64_t pending_ = 0;
    std::uint32_t count_ = 0;
};

/// Huffman codes alone are stored with their highest bit first.
Bits huffman_bits(std::uint32_t code, std::uint32_t length) {
    Bits bits{.count = length};
    for (std::uint32_t i = 0; i < length; ++i) bits.value = bits.value << 1 | ((code >> i) & 1);
    return bits;
}

/// The symbol for a run's length, and the extra bits that follow it.
std::pair<std::uint32_t, Bits> run_symbol(std::size_t length) {
    if (length == longest_run) return {285, {}};
    const auto excess = static_cast<std::uint32_t>(length - 3);
    const auto extra = static_cast<std::uint32_t>(std::bit_width(excess >> 3));
    return {257 + 4 * extra + (excess >> extra), {excess & ((1U << extra) - 1), extra}};
}

/// Calls `literal(byte)`, or `run(length)` for repeats of the byte before. Looks at four bytes at
/// a time, since a shorter run saves nothing.
template <class Literal, class Run>
void for_each_token(std::span<const std::byte> data, Literal literal, Run run) {
    const auto byte_at = [data](std::size_t at) {
        return std::to_integer<std::uint32_t>(data[at]);
    };
    std::size_t at = 0;
    while (at + 4 <= data.size()) {
        const std::uint32_t repeated = at > 0 ? byte_at(at - 1) * 0x01010101U : ~byte_at(0);
        const std::size_t most = std::min(longest_run, data.size() - at);
        std::size_t length = 0;
        while (length + 4 <= most && load_bytes<std::uint32_t>(&data[at + length]) == repeated) {
            length += 4;
        }
        if (length == 0) {
            for (; length < 4; ++length) literal(byte_at(at + length));
        } else {
            while (length < most && data[at + length] == data[at]) ++length;
            run(length);
        }
        at += length;
    }
    for (; at < data.size(); ++at) literal(byte_at(at));
}

SymbolTable huffman_depths(const SymbolTable& counts) {
    using Node = std::pair<std::uint32_t, std::size_t>;  // Weight and index.
    std::priority_queue<Node, std::vector<Node>, std::greater<>> lightest;
    for (std::size_t symbol = 0; symbol < symbol_count; ++symbol) {
        if (counts[symbol] > 0) lightest.emplace(counts[symbol], symbol);
    }
    std::array<std::size_t, 2 * symbol_count> parents{};
    for (std::size_t parent = symbol_count; lightest.size() > 1; ++parent) {
        std::uint32_t weight = 0;
        for (int child = 0; child < 2; ++child, lightest.pop()) {
            weight += lightest.top().first;
            parents[lightest.top().second] = parent;
        }
        lightest.emplace(weight, parent);
    }
    SymbolTable depths{};
    for (std::size_t symbol = 0; symbol < symbol_count; ++symbol) {
        for (std::size_t node = parents[symbol]; node != 0; node = parents[node]) ++depths[symbol];
    }
    return depths;
}

std::array<Bits, symbol_count> make_codes(SymbolTable counts) {
    SymbolTable lengths = huffman_depths(counts);
    while (std::ranges::max(lengths) > longest_code) {
        // Evening out the counts makes the tree shallower.
        for (std::uint32_t& count : counts) count = (count + 1) / 2;
        lengths = huffman_depths(counts);
    }
    std::array<Bits, symbol_count> codes{};
    std::uint32_t next = 0;
    for (std::uint32_t length = 1; length <= longest_code; ++length, next *= 2) {
        for (std::size_t symbol = 0; symbol < symbol_count; ++symbol) {
            if (lengths[symbol] == length) codes[symbol] = huffman_bits(next++, length);
        }
    }
    return codes;
}

void put_block_header(BitWriter& writer, const std::array<Bits, symbol_count>& codes) {
    writer.put({0b100, 3});  // Not the last block; dynamic codes.
    writer.put({symbol_count - 257, 5});
    writer.put({1, 5});   // Two distance codes.
    writer.put({15, 4});  // All 19 codes for code lengths: no repeats, and 4 bits for the rest.
    for (int i = 0; i < 19; ++i) writer.put({i < 3 ? 0U : 4U, 3});
    for (const Bits& code : codes) writer.put(huffman_bits(code.count, 4));
    for (int distance = 0; distance < 2; ++distance) writer.put(huffman_bits(1, 4));
}

}  // namespace

void deflate_piece(std::span<const std::byte> data, bool is_last, std::vector<std::byte>& stream) {
    SymbolTable counts{};
    counts[end_of_block] = 1;
    for_each_token(
        data, [&](std::uint32_t byte) { ++counts[byte]; },
        [&](std::size_t length) { ++counts[run_symbol(length).first]; });
    const std::array<Bits, symbol_count> codes = make_codes(counts);

    constexpr std::size_t room_for_headers = 256;
    const std::size_t start = stream.size();
    stream.resize(start + 2 * data.size() + room_for_headers);
    BitWriter writer(&stream[start]);
    put_block_header(writer, codes);
    for_each_token(
        data, [&](std::uint32_t byte) { writer.put(codes[byte]); },
        [&](std::size_t length) {
            const auto [symbol, extra] = run_symbol(length);
            writer.put(codes[symbol]);
            writer.put({extra.value, extra.count + 1});  // A zero bit is the distance 1.
        });
    writer.put(codes[end_of_block]);

    // An empty stored block brings the stream to a whole byte.
    writer.put({is_last ? 1U : 0U, 3});
    writer.pad_to_byte();
    writer.put({0xffff0000, 32});
    stream.resize(writer.position() - stream.data());
}

}  // namespace sky
