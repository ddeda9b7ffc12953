// The libFuzzer entry for every image decoder. docs/textures.md says how to run it.
#include <skyblue/error.h>
#include <skyblue/image.h>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        sky::decode_image(std::as_bytes(std::span(data, size)));
    } catch (const sky::Error&) {
        return 0;  // Refusing a file is a right answer.
    }
    return 0;
}
